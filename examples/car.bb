; A car on four wheel joints, with a ramp and a wall of crates to aim at.
Graphics3D 960,600,0,2
AppTitle "Tumble: car"
world=CreatePhysicsWorld()
Include "parts/outdoors.bb"
Include "parts/buggy.bb"

; Pale and dark bands of grass show how fast the car is going.
lawn=Block(world,PHYSICS_STATIC, 0,-1,0, 240,2,240, $5E9E4A)
For band=-116 To 116 Step 8
	mown=CreateCube()
	FitMesh mown,-120,0,band, 240,0.004,4
	EntityColor mown,112,176,88
Next

ramp=Block(world,PHYSICS_STATIC, 0,0.3,22, 6,0.6,8, $D8D2C4)
PhysicsBodyRotation ramp,-10,0,0
For row=0 To 3
	For i=0 To 6-row
		Block world,PHYSICS_DYNAMIC, (i+row/2.0-3)*1.05,row+0.5,44, 1,1,1, $D9A05B-(i+row) Mod 3*$101010
	Next
Next

car.Buggy=CreateBuggy(world,0,1,0)
Color 16,32,64
While Not KeyHit(1)
	DriveBuggy car
	StepPhysics world
	ChaseBuggy camera,car
	RenderWorld
	Text 10,10,"Arrows: drive    Space: brake    R: back on its wheels    Esc: quit"
	Text 10,30,Int(PhysicsBodySpeed(car\body)*3.6)+" km/h"
	Flip
Wend
