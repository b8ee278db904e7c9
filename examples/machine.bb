; A motor turns a train of gears, which drives a rack, which hauls a load up through a pulley of ratio 2.
; Space reverses the motor, and the mouse can pull at anything.
Graphics 960,540
ClsColor 24,30,46
Global world=CreatePhysicsWorld2D(50)
PhysicsBodyRect CreatePhysicsBody2D(world,480,530,PHYSICS_STATIC),1000,40

; Gears that mesh turn opposite ways, at speeds in inverse proportion to their teeth.
motor=Gear(90,250,10,0)
large=Gear(211,250,24,.5)
small=Gear(346,250,14,0)
CreatePhysicsGearJoint motor,large,24.0/10
CreatePhysicsGearJoint large,small,14.0/24

; The last gear's teeth are 49 pixels from its axle. A gear joint counts in metres and radians.
rack=CreatePhysicsBody2D(world,413,230)
PhysicsBodyFilter rack,1,-1,-1
PhysicsBodyRect rack,16,250
For y=-101 To 119 Step 22
	PhysicsShapeOffset PhysicsBodyRect(rack,12,9),-14,y
Next
slide=CreatePhysicsSliderJoint(0,rack,413,230,0,0,1)
CreatePhysicsGearJoint small,slide,-50.0/49

; A tray, kept upright on a rail, rises half as far as the rack sinks.
tray=CreatePhysicsBody2D(world,700,400)
PhysicsBodyRect tray,220,12
PhysicsShapeOffset PhysicsBodyRect(tray,8,150),0,-81
CreatePhysicsSliderJoint 0,tray,700,400,0,0,1
CreatePhysicsPulleyJoint rack,tray,413,105,0,700,244,0,413,50,0,700,50,0,2
For i=0 To 5
	PhysicsBodyRect CreatePhysicsBody2D(world,640+(i Mod 2)*120,376-(i/2)*36),50-i*4,36
Next

speed#=1.5
While Not KeyHit(1)
	travel#=PhysicsSliderJointPosition(slide)
	If KeyHit(57) Then speed=-speed
	If travel>120 Then speed=-1.5 ElseIf travel<-10 Then speed=1.5
	PhysicsHingeJointMotor motor,True,speed,5000
	DragPhysicsBodies world
	StepPhysics world

	Cls
	DrawPhysicsWorld world
	Color 235,238,245
	Text 20,20,"Space reverses.   Rack "+Int(travel)+"   Tray "+Int(400-PhysicsBodyY(tray))
	Flip
Wend

; A toothed wheel on a hinge, which is returned. Its negative group keeps the teeth from colliding.
Function Gear(x,y,teeth,phase#)
	outline=CreatePhysicsGeometry()
	For i=0 To teeth*4-1
		radius#=teeth*3.5+(i Mod 4<2)*12-5
		angle#=((i-.5)/4+phase)*360/teeth
		AddPhysicsVertex outline,radius*Cos(angle),radius*Sin(angle)
	Next
	body=CreatePhysicsBody2D(world,x,y)
	PhysicsBodyFilter body,1,-1,-1
	PhysicsBodyPolygon body,outline
	FreePhysicsGeometry outline
	Return CreatePhysicsHingeJoint2D(0,body,x,y)
End Function
