; A demolition crane. Left and Right swing the jib, Up and Down raise it, and Space sets off a charge at the ball.
Graphics3D 960,600,0,2
AppTitle "Tumble: demolition"
world=CreatePhysicsWorld()
Include "parts/outdoors.bb"
PositionEntity camera,-3,6,-12
RotateEntity camera,14,-12,0
Block world,PHYSICS_STATIC, 0,-0.5,0, 400,1,400, $A09682

; A wall of bricks, glued to each other, to the ground and to two piers, with vases on top.
For side=-1 To 1 Step 2
	Block world,PHYSICS_STATIC, 3,2.1,side*4.4, 0.8,4.2,0.8, $968C82
Next
For row=0 To 7
	For column=0 To 7-row Mod 2
		Block world,PHYSICS_DYNAMIC, 3,0.25+row*0.5,column-3.5+(row Mod 2)*0.5, 0.4,0.5,1, $B4553C+Rand(0,3)*$080604
		PhysicsBodyMass GetPhysicsBody(world,CountPhysicsBodies(world)),60
	Next
Next
welds=GluePhysicsBodies(world,8000,8000)
For i=-1 To 1
	urn=CreateCylinder(16)
	ScaleEntity urn,0.2,0.4,0.2
	PositionEntity urn,3,4.4,i*2
	Tint urn,$3C78DC
	vase=CreatePhysicsBody(world,urn)
	PhysicsBodyFit vase,PHYSICS_CYLINDER,400
	PhysicsBodyFragile vase,3,16
Next

; The jib is kinematic, so it goes where its entity is turned.
Block world,PHYSICS_STATIC, -1,4,6, 0.6,8,0.6, $F0B428
pivot=CreatePivot()
PositionEntity pivot,-1,8.3,6
jib=Block(world,PHYSICS_KINEMATIC, -1,8.3,3.5, 0.4,0.5,8, $F0B428)
EntityParent PhysicsBodyEntity(jib),pivot
wrecker=Ball(world,-1,2,0,1.3,$46464E)
PhysicsBodyMass wrecker,2000
PhysicsBodyName wrecker,"ball"
cable=CreatePhysicsRope(world, -1,8.05,0, -1,2.65,0, 0,0.08,10)
PinPhysicsSoft cable,1,jib
PinPhysicsSoft cable,CountPhysicsParticles(cable),wrecker
Tint PhysicsSoftEntity(cable),$303030

Color 16,32,64
While Not KeyHit(1)
	turn#=Lerp(turn,(KeyDown(205)-KeyDown(203))*0.9,0.05)
	TurnEntity pivot,0,turn,0
	PositionEntity pivot,-1,Clamp(EntityY(pivot)+(KeyDown(200)-KeyDown(208))*0.03,7,11),6
	If KeyHit(57) Then PhysicsBlast world, PhysicsBodyX(wrecker),PhysicsBodyY(wrecker),PhysicsBodyZ(wrecker), 14,3000
	StepPhysics world
	For i=1 To CountPhysicsEvents(world)
		If PhysicsEventType(world,i)=PHYSICS_SHATTER Then smashed=smashed+1
	Next
	RenderWorld
	Text 10,10,"Left / Right: swing    Up / Down: hoist    Space: blast    Esc: quit"
	Text 10,30,"Mortar broken: "+(100-100*CountPhysicsJoints(world)/welds)+"%    Vases smashed: "+smashed
	Flip
Wend
