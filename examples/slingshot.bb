; Slingshot, with three levels from the editor. Pull the bird back with the mouse and let go. R starts a level again.
; Change a level with: tumble edit slingshot/level1.bb
Graphics 800,600
ClsColor 142,203,240
Const LEVELS=3, LONGEST_PULL=90, POWER#=9
Global world, level=1, bird, sling_x#, sling_y#, pigs, shots
Global bird_image=LoadImage("slingshot/bird.png")
StartLevel

While Not KeyHit(1)
	If KeyHit(19) Then StartLevel

	; The bird waits in the sling, where physics leaves it alone, until it is let go. Space shoots without the mouse.
	If MouseDown(1)
		dx#=MouseX()-sling_x : dy#=MouseY()-sling_y
		shorten#=LONGEST_PULL/Max(Sqr(dx*dx+dy*dy),LONGEST_PULL)
		PhysicsBodyPosition bird,sling_x+dx*shorten,sling_y+dy*shorten
		pulling=True
	ElseIf pulling
		Shoot sling_x-PhysicsBodyX(bird),sling_y-PhysicsBodyY(bird)
		pulling=False
	EndIf
	If KeyHit(57) Then Shoot 70,-20

	StepPhysics world
	PopPigs
	If pigs=0 Then cheer=cheer+1 Else cheer=0
	If cheer=90 Then level=level Mod LEVELS+1 : StartLevel

	Cls
	Color 70,40,20
	DrawPhysicsLine2D world,sling_x-15,sling_y,PhysicsBodyX(bird),PhysicsBodyY(bird),4
	DrawPhysicsLine2D world,sling_x+15,sling_y,PhysicsBodyX(bird),PhysicsBodyY(bird),4
	DrawPhysicsWorld world
	DrawPhysicsImages world
	Text 16,12,"Level "+level+" of "+LEVELS+"   Pigs "+pigs+"   Shots "+shots
	If pigs=0 Then Text 400,200,"Well done!",True
	Flip
Wend

Function StartLevel()
	If world Then FreePhysicsWorld world
	world=CreatePhysicsWorld2D()
	pigs=0 : shots=0
	LoadPhysicsScene world,"slingshot/level"+level+".bb"
	For i=1 To CountPhysicsBodies(world)
		If IsPig(GetPhysicsBody(world,i)) Then pigs=pigs+1
	Next
	sling=FindPhysicsBody(world,"sling")
	sling_x=PhysicsBodyX(sling) : sling_y=PhysicsBodyMinY(sling)+5
	PhysicsBodyFilter sling,0,0
	NextBird
End Function

; The editor calls bodies after their pictures: pig, pig2 and so on.
Function IsPig(body)
	Return Left(GetPhysicsBodyName(body),3)="pig"
End Function

Function NextBird()
	bird=CreatePhysicsBody2D(world,sling_x,sling_y,PHYSICS_STATIC)
	PhysicsBodyImage bird,bird_image
	PhysicsShapeSensor PhysicsBodyFitImage(bird,PHYSICS_SPHERE,40),True
	PhysicsBodyVisible bird,False
End Function

Function Shoot(dx#,dy#)
	PhysicsShapeSensor GetPhysicsShape(bird,1),False
	PhysicsBodyType bird,PHYSICS_DYNAMIC
	PhysicsBodyDamping bird,0,2
	PhysicsBodyVelocity bird,dx*POWER,dy*POWER
	shots=shots+1
	NextBird
End Function

; A pig goes when it is hit hard, or falls off the level.
Function PopPigs()
	For i=CountPhysicsBodies(world) To 1 Step -1
		pig=GetPhysicsBody(world,i)
		If IsPig(pig)
			popped=PhysicsBodyY(pig)>700
			For e=1 To CountPhysicsEvents(world)
				If (PhysicsEventBodyA(world,e)=pig Or PhysicsEventBodyB(world,e)=pig) And PhysicsEventSpeed(world,e)>80 Then popped=True
			Next
			If popped Then FreePhysicsBody pig : pigs=pigs-1
		EndIf
	Next
End Function
