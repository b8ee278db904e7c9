; A boat on a lake with floating barrels. Water is a shape, and things float in it by their density.
Graphics3D 960,600,0,2
AppTitle "Tumble: boat"
world=CreatePhysicsWorld()
Include "parts/outdoors.bb"

lake=Block(world,PHYSICS_STATIC, 0,-2,0, 120,4,120, $2F7FC4)
PhysicsShapeWater GetPhysicsShape(lake,1),1000,1
EntityAlpha PhysicsBodyEntity(lake),0.75
Block world,PHYSICS_STATIC, 0,-5,0, 124,2,124, $C8B88A
For side=-1 To 1 Step 2
	Block world,PHYSICS_STATIC, side*61,-1.5,0, 2,5,124, $7FA85A
	Block world,PHYSICS_STATIC, 0,-1.5,side*61, 120,5,2, $7FA85A
Next

For i=1 To 40
	barrel=CreateCylinder(16)
	ScaleEntity barrel,0.4,0.6,0.4
	PositionEntity barrel,Rnd(-20,20),1,Rnd(6,50)
	RotateEntity barrel,80,Rnd(360),0
	Tint barrel,$F0A020
	PhysicsBodyFit CreatePhysicsBody(world,barrel),PHYSICS_CYLINDER,Rnd(150,500)
Next

; The hull is a cube with its keel narrowed and its bow pinched.
hull=CreateCube()
skin=GetSurface(hull,1)
For v=0 To CountVertices(skin)-1
	x#=VertexX(skin,v) : y#=VertexY(skin,v) : z#=VertexZ(skin,v)
	VertexCoords skin,v,x*(1.1+y*0.15)*(0.65-z*0.35),y*0.4,z*(2.3+y*0.3*(z>0))
Next
UpdateNormals hull
EntityFX hull,4
Tint hull,$F4F0E6
cabin=CreateCube(hull)
FitMesh cabin,-0.5,0.4,-1.5, 1,0.6,1.3
Tint cabin,$C8402E
boat=CreatePhysicsBody(world,hull)
PhysicsBodyName boat,"boat"
PhysicsBodyHull boat,0,350
PhysicsBodyCenterOfMass boat,0,-0.3,-0.4

Color 16,32,64
While Not KeyHit(1)
	; An outboard motor pushes from the stern, and only while it is in the water.
	If PhysicsTouch(boat,lake)
		thrust#=(KeyDown(200)-KeyDown(208)*0.5)*12000
		rudder#=(KeyDown(203)-KeyDown(205))*1500
		ApplyPhysicsForceAt boat,rudder,0,thrust, 0,-0.35,-2.3, PHYSICS_LOCAL
	EndIf
	StepPhysics world

	PositionEntity camera,EntityX(hull)+9*Sin(EntityYaw(hull)+20),4,EntityZ(hull)-9*Cos(EntityYaw(hull)+20)
	PointEntity camera,hull
	TurnEntity camera,-8,0,0
	RenderWorld
	Text 10,10,"Arrows: throttle and rudder    Esc: quit"
	Flip
Wend
