; Artillery over ground that craters. Up and Down aim, Left and Right set the power, and Space fires.
Graphics 960,600,0,2
AppTitle "Tumble: artillery"
Global world=CreatePhysicsWorld2D()

; The land is a picture, with a cave and a pillar. Black is masked, so it is not solid.
land=CreateImage(960,600)
SetBuffer ImageBuffer(land)
For x=0 To 959
	top=430-70*Sin(x*0.42-110)-14*Sin(x*1.7)
	If Abs(x-500)<20 Then top=190
	For y=top To 599 Step 4
		shade=12*Sin(y*5+30*Sin(x))
		Color 140+shade,100+shade,64 : Rect x,y,1,4
	Next
	Color 110,180,70 : Rect x,top,1,7
Next
Color 0,0,0 : Oval 560,460,220,80
SetBuffer BackBuffer()
ground=CreatePhysicsBody2D(world,480,300,PHYSICS_STATIC)
PhysicsBodyImage ground,land
PhysicsBodyFitImage ground,PHYSICS_MESH
PhysicsBodyVisible ground,False

For i=0 To 3
	crate=CreatePhysicsBody2D(world,860+(i Mod 2)*30,440-(i/2)*30)
	PhysicsBodyRect crate,28,28
	PhysicsBodyFragile crate,260,6
Next

aim#=38 : power#=480
ClsColor 150,195,235
While Not KeyHit(1)
	aim=Clamp(aim+(KeyDown(200)-KeyDown(208))*0.5,0,90)
	power=Clamp(power+(KeyDown(205)-KeyDown(203))*2,200,900)
	If KeyHit(57) And shell=0
		shell=CreatePhysicsBody2D(world,90+34*Cos(aim),470-34*Sin(aim))
		PhysicsBodyCircle shell,10
		PhysicsBodyColor shell,40,40,48
		PhysicsBodyVelocity shell,power*Cos(aim),-power*Sin(aim)
	EndIf
	StepPhysics world
	If shell
		If CountPhysicsContacts(shell)>0 Or PhysicsBodyY(shell)>700
			Explode shell
			shell=0
			craters=craters+1
		EndIf
	EndIf

	Cls
	DrawPhysicsImages world
	DrawPhysicsWorld world
	Color 50,60,70
	DrawPhysicsLine2D world,90,470,90+30*Cos(aim),470-30*Sin(aim),9
	Oval 74,460,32,32
	Text 10,10,"Up / Down: aim "+Int(aim)+"    Left / Right: power "+Int(power)+"    Space: fire    Esc: quit"
	Flip
Wend

Function Explode(shell)
	x#=PhysicsBodyX(shell) : y#=PhysicsBodyY(shell)
	FreePhysicsBody shell
	; Pieces join the end of the list, so count down.
	For i=CountPhysicsBodies(world) To 1 Step -1
		CarvePhysicsBody GetPhysicsBody(world,i),x,y,100
	Next
	PhysicsBlast world,x,y,0,320,150
End Function
