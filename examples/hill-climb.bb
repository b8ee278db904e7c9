; Hill climb. Right drives, Left reverses, and R puts the car back on its wheels. Collect the coins.
Graphics 960,540
ClsColor 126,188,232
world=CreatePhysicsWorld2D(40)

; The land is one concave polygon: along the hills, then back underneath.
outline=CreatePhysicsGeometry()
AddPhysicsVertex outline,-600,-200
For x=-200 To 12000 Step 40
	AddPhysicsVertex outline,x,Height(x)
Next
AddPhysicsVertex outline,12400,-600 : AddPhysicsVertex outline,12400,1200 : AddPhysicsVertex outline,-600,1200
land=CreatePhysicsBody2D(world,0,0,PHYSICS_STATIC)
PhysicsShapeFriction PhysicsBodyPolygon(land,outline),1
PhysicsBodyColor land,124,90,62

For x=500 To 11900 Step 300
	coin=CreatePhysicsBody2D(world,x,Height(x)-50,PHYSICS_STATIC)
	PhysicsShapeSensor PhysicsBodyCircle(coin,26),True
	PhysicsBodyColor coin,255,200,0
Next

outline=CreatePhysicsGeometry()
For i=1 To 8
	Read x,y
	AddPhysicsVertex outline,x,y
Next
Data -62,12, -62,-12, -44,-14, -32,-36, 8,-36, 26,-14, 62,-8, 64,12
car=CreatePhysicsBody2D(world,100,340)
PhysicsBodyPolygon car,outline,60
PhysicsBodyCenterOfMass car,4,10
PhysicsBodyColor car,226,72,60

Dim axle(1)
For i=0 To 1
	wheel=CreatePhysicsBody2D(world,60+i*80,366)
	PhysicsShapeFriction PhysicsBodyCircle(wheel,38,40),1.5
	PhysicsBodyColor wheel,44,46,54
	axle(i)=CreatePhysicsWheelJoint2D(car,wheel,60+i*80,366)
	PhysicsWheelJointSuspension axle(i),True,4,.7
	PhysicsWheelJointSuspensionLimit axle(i),True,-10,12
Next

While Not KeyHit(1)
	drive=KeyDown(205)-KeyDown(203)
	For i=0 To 1
		PhysicsWheelJointSpinMotor axle(i),True,drive*24,60+Abs(drive)*440
	Next
	If KeyHit(19) Then ResetPhysicsBody car,PhysicsBodyX(car),Height(PhysicsBodyX(car))-100
	StepPhysics world

	For i=1 To CountPhysicsEvents(world)
		coin=PhysicsEventBodyA(world,i)
		If PhysicsEventType(world,i)=PHYSICS_SENSOR_BEGIN And PhysicsExists(coin)
			FreePhysicsBody coin
			coins=coins+1
		EndIf
	Next

	PhysicsWorldView world,PhysicsBodyX(car)-320,PhysicsBodyY(car)-320
	Cls
	Color 255,244,200 : Oval 790,40,80,80
	DrawPhysicsWorld world,PHYSICS_DRAW_SHAPES
	Color 92,168,74
	start=Int(PhysicsBodyX(car)/40)*40-360
	For x=start To start+1040 Step 40
		If x>=-200 And x<12000 Then DrawPhysicsLine2D world,x,Height(x)+7,x+40,Height(x+40)+7,16
	Next
	Color 20,36,60
	Text 20,20,"Left and Right drive, R rescues.   "+Int(PhysicsBodyX(car)/40)+" m   Coins "+coins
	Flip
Wend

; The hills grow with the distance.
Function Height#(x#)
	If x<300 Then Return 400
	x=x-300
	Return 400+(Cos(x*.36)-1)*(30+x/200)+Sin(x*.83)*x/500
End Function
