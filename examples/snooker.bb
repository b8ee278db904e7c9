; Snooker with the reds only. The pockets are sensors, and a sphere cast shows where the white will go.
Graphics3D 960,600,0,2
AppTitle "Tumble: snooker"
world=CreatePhysicsWorld()
PhysicsWorldStepRate world,240,2
Include "parts/outdoors.bb"
CameraClsColor camera,34,28,26
PositionEntity camera,0,2.3,-1.5
RotateEntity camera,59,0,0

Const SIZE#=0.08
cloth=Block(world,PHYSICS_STATIC, 0,-0.1,0, 3.3,0.2,1.8, $1E7A46)
PhysicsShapeRollingResistance GetPhysicsShape(cloth,1),0.025
hard=CreatePhysicsMaterial(0.05,0.93)
For side=-1 To 1 Step 2
	Cushion world, 0,side*0.85, 3.4,0.1
	Cushion world, side*1.65,0, 0.1,1.6
	For i=-1 To 1
		hole=CreateCylinder(24)
		FitMesh hole,i*1.56-0.09,0,side*0.77-0.09, 0.18,0.002,0.18
		Tint hole,$080808
		pocket=PhysicsBodySphere(CreatePhysicsBody(world,0,PHYSICS_STATIC),0.11)
		PhysicsShapeOffset pocket,i*1.56,SIZE/2,side*0.77
		PhysicsShapeSensor pocket,True
	Next
Next

white=Ball(world,-0.9,SIZE/2,0,SIZE,$FFFFF0)
For row=0 To 4
	For i=0 To row
		Ball world,0.6+row*SIZE*0.87,SIZE/2,(i-row/2.0)*SIZE*1.002,SIZE,$D02020
	Next
Next
For i=1 To CountPhysicsBodies(world)
	body=GetPhysicsBody(world,i)
	If GetPhysicsBodyType(body)=PHYSICS_DYNAMIC
		PhysicsShapeMaterial GetPhysicsShape(body,1),hard
		PhysicsBodyBullet body,True
	EndIf
Next

While Not KeyHit(1)
	aim#=aim+(KeyDown(203)-KeyDown(205))*0.5
	If PhysicsBodySpeed(white)<0.01
		x#=PhysicsBodyX(white) : z#=PhysicsBodyZ(white)
		If PhysicsSphereCast(world, x,SIZE/2+0.005,z, 4*Cos(aim),0,4*Sin(aim), SIZE,-1,white)
			reach#=PhysicsHitDistance(world)
			DrawPhysicsLine x,SIZE/2,z, x+reach*Cos(aim),SIZE/2,z+reach*Sin(aim)
		EndIf
		If KeyDown(57)
			If power#<7 Then power=power+0.1
		ElseIf power>0
			ApplyPhysicsImpulse white,power*Cos(aim),0,power*Sin(aim),PHYSICS_IGNORE_MASS
			power=0
		EndIf
	EndIf

	UpdatePhysics world,1.0/60
	For i=1 To CountPhysicsEvents(world)
		body=PhysicsEventBodyB(world,i)
		If PhysicsEventType(world,i)=PHYSICS_SENSOR_BEGIN And PhysicsExists(body)
			If body=white
				ResetPhysicsBody white,-0.9,SIZE/2,0
			ElseIf GetPhysicsBodyType(body)=PHYSICS_DYNAMIC
				FreeEntity PhysicsBodyEntity(body)
				potted=potted+1
				DebugLog "Potted: "+potted
			EndIf
		EndIf
	Next

	RenderWorld
	Text 10,10,"Left, Right: aim    Hold Space, then let go: strike    Esc: quit"
	Text 10,30,"Potted: "+potted
	Rect 10,55,power*30,10
	Flip
Wend

Function Cushion(world,x#,z#,width#,depth#)
	shape=GetPhysicsShape(Block(world,PHYSICS_STATIC, x,0,z, width,0.16,depth, $6B3A1E),1)
	PhysicsShapeFriction shape,0
End Function
