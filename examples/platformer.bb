; Platformer. Left and Right run, and Space jumps. Collect the coins.
Graphics 960,540
ClsColor 28,32,54
Global world=CreatePhysicsWorld2D(40,0,25)

; # rock   - a ledge to jump up through   ~ water   x crate   o coin
Data "#                                      #"
Data "#                           o o        #"
Data "#                          -----       #"
Data "#             o o                    o #"
Data "#            -----                 #####"
Data "#                                      #"
Data "#        o                             #"
Data "#       ---                            #"
Data "#                 x           o        #"
Data "#   o  o   o     xx    x     ###   o   #"
Data "####################~~~~~~##############"
Data "####################~~~~~~##############"
Data "########################################"
Data "########################################"
For row=0 To 13
	Read tiles$
	For column=0 To 39
		x=column*40+20 : y=row*40+20
		Select Mid(tiles,column+1,1)
			Case "#" : PhysicsBodyRect Thing(x,y,PHYSICS_STATIC,74,88,120),40,40
			Case "-" : PhysicsShapeOneWay PhysicsBodyRect(Thing(x,y,PHYSICS_STATIC,96,176,132),40,10),True
			Case "x" : PhysicsBodyRect Thing(x,y,PHYSICS_DYNAMIC,196,142,84),38,38
			Case "o" : PhysicsShapeSensor PhysicsBodyCircle(Thing(x,y,PHYSICS_STATIC,255,210,40),20),True
		End Select
	Next
Next
pool=CreatePhysicsBody2D(world,920,445,PHYSICS_STATIC)
PhysicsShapeWater PhysicsBodyRect(pool,240,70),25,3
lift=Thing(1000,240,PHYSICS_KINEMATIC,150,134,232)
PhysicsBodyRect lift,100,12

hero=CreatePhysicsCharacter(world,0,26,46)
PhysicsBodyPosition hero,90,376
PhysicsBodyColor hero,238,96,88
facing=1

While Not KeyHit(1)
	run=KeyDown(205)-KeyDown(203)
	If run Then facing=run
	MovePhysicsCharacter hero,run*240,0
	If KeyHit(57) Then JumpPhysicsCharacter hero,540
	ticks=ticks+1
	PhysicsBodyMoveTo lift,1040+Sin(ticks*.6)*260,220
	StepPhysics world

	For i=1 To CountPhysicsEvents(world)
		coin=PhysicsEventBodyA(world,i)
		If PhysicsEventType(world,i)=PHYSICS_SENSOR_BEGIN And PhysicsEventBodyB(world,i)=hero And coin<>pool
			FreePhysicsBody coin
			coins=coins+1
		EndIf
	Next

	scroll=PhysicsBodyX(hero)-480
	If scroll<0 Then scroll=0 ElseIf scroll>640 Then scroll=640
	PhysicsWorldView world,scroll,0
	Cls
	DrawPhysicsWorld world
	Color 255,255,255
	Oval PhysicsBodyX(hero)-scroll+facing*6-3,PhysicsBodyY(hero)-14,7,9
	Text 56,16,"Left, Right and Space.   Coins "+coins+" of 11"
	Flip
Wend

Function Thing(x,y,kind,red,green,blue)
	body=CreatePhysicsBody2D(world,x,y,kind)
	PhysicsBodyColor body,red,green,blue
	Return body
End Function
