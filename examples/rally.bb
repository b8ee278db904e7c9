; A car on a terrain. Drive through the five balloons, which are sensors.
Graphics3D 960,600,0,2
AppTitle "Tumble: rally"
world=CreatePhysicsWorld()
Include "parts/outdoors.bb"
Include "parts/buggy.bb"

hills=CreateTerrain(128)
For z=0 To 127
	For x=0 To 127
		ModifyTerrain hills,x,z,0.5+0.3*Sin(x*11)*Cos(z*9)+0.12*Sin(x*23+z*17)
	Next
Next
ScaleEntity hills,2,7,2
PositionEntity hills,-128,0,-128
TerrainShading hills,True
turf=CreateTexture(64,64,9)
SetBuffer TextureBuffer(turf)
ClsColor 120,170,80 : Cls
Color 104,154,70 : Rect 0,0,32,32 : Rect 32,32,32,32
SetBuffer BackBuffer() : Color 16,32,64
ScaleTexture turf,4,4
EntityTexture hills,turf
PhysicsBodyTerrain CreatePhysicsBody(world,hills,PHYSICS_STATIC)

For i=0 To 4
	bx#=i*i*3 : bz#=25+i*20
	balloon=Ball(world,bx,TerrainY(hills,bx,0,bz)+1.5,bz,4,$FFD23C)
	PhysicsBodyType balloon,PHYSICS_STATIC
	PhysicsShapeSensor GetPhysicsShape(balloon,1),True
Next

car.Buggy=CreateBuggy(world,0,TerrainY(hills,0,0,0)+1.5,0)
While Not KeyHit(1)
	DriveBuggy car
	StepPhysics world
	For i=1 To CountPhysicsEvents(world)
		If PhysicsEventType(world,i)=PHYSICS_SENSOR_BEGIN And PhysicsEventBodyB(world,i)=car\body
			FreeEntity PhysicsBodyEntity(PhysicsEventBodyA(world,i))
			burst=burst+1
			DebugLog "Balloons: "+burst
		EndIf
	Next
	ChaseBuggy camera,car
	RenderWorld
	Text 10,10,"Arrows: drive    Space: brake    R: back on its wheels    Esc: quit"
	Text 10,30,"Balloons: "+burst+" of 5"
	Flip
Wend
