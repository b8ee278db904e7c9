; A first-person walker: stairs, a lift, slopes, and crates to push and shoot.
Graphics3D 960,600,0,2
AppTitle "Tumble: walker"
world=CreatePhysicsWorld()
Include "parts/outdoors.bb"
CameraZoom camera,1

Block world,PHYSICS_STATIC, 0,-1,0, 60,2,60, $8FA67A
For i=0 To 7
	Block world,PHYSICS_STATIC, 0,0.125+i*0.25,8+i*0.2, 3,0.25,8-i*0.4, $C9C2B2-(i And 1)*$141414
Next
PhysicsBodyRotation Block(world,PHYSICS_STATIC, -6,0.6,8, 3,0.3,7, $6FA8DC),-20,0,0
PhysicsBodyRotation Block(world,PHYSICS_STATIC, -10,1.5,8, 3,0.3,5, $E06666),-55,0,0
lift=PhysicsBodyEntity(Block(world,PHYSICS_KINEMATIC, 3.1,0,10.5, 3,0.3,3, $F1C232))
For i=0 To 11
	Block world,PHYSICS_DYNAMIC, 4+i Mod 3*0.85,0.4+i/3*0.8,5, 0.8,0.8,0.8, $C98F4E-(i And 1)*$181818
Next

player=CreatePivot()
PositionEntity player,0,0.9,0
body=CreatePhysicsCharacter(world,player,0.6,1.8)
PhysicsBodyName body,"player"
EntityParent camera,player,False
height#=1.8
HidePointer
MoveMouse 480,300

Color 16,32,64
While Not KeyHit(1)
	TurnEntity player,0,(KeyDown(203)-KeyDown(205))*2-MouseXSpeed()*0.2,0
	look#=look+MouseYSpeed()*0.2
	If Abs(look)>85 Then look=85*Sgn(look)
	MoveMouse 480,300
	TFormVector KeyDown(32)-KeyDown(30),0,(KeyDown(17) Or KeyDown(200))-(KeyDown(31) Or KeyDown(208)),player,0
	MovePhysicsCharacter body,TFormedX()*height*2.5,TFormedZ()*height*2.5
	If KeyHit(57) Then JumpPhysicsCharacter body,5
	wanted#=1.8-KeyDown(46)*0.8
	If PhysicsCharacterCrouch(body,wanted) Then height=wanted

	If MouseHit(1)
		If PhysicsCameraPick(world,camera,480,300,-1,body)
			TFormVector 0,0,60,camera,0
			ApplyPhysicsImpulseAt PhysicsHitBody(world),TFormedX(),TFormedY(),TFormedZ(),PhysicsHitX(world),PhysicsHitY(world),PhysicsHitZ(world)
		EndIf
	EndIf

	frame=frame+1
	PositionEntity lift,3.1,0.9-Cos(frame),10.5
	StepPhysics world

	PositionEntity camera,0,height/2-0.15,0
	RotateEntity camera,look,0,0
	RenderWorld
	Text 10,10,"WASD: walk    Mouse: look    Click: shoot    Space: jump    C: crouch    Esc: quit"
	Oval 478,298,4,4
	Flip
Wend
