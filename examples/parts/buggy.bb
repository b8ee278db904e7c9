; A four-wheel-drive buggy. It needs outdoors.bb.
Type Buggy
	Field body,axles[3],steering#
End Type

Function CreateBuggy.Buggy(world,x#,y#,z#)
	car.Buggy=New Buggy
	car\body=Block(world,PHYSICS_DYNAMIC, x,y,z, 1.5,0.45,3.2, $E0442E)
	PhysicsBodyName car\body,"buggy"
	PhysicsBodyMass car\body,400
	PhysicsBodyCenterOfMass car\body,0,-0.35,0
	cabin=CreateCube(PhysicsBodyEntity(car\body))
	FitMesh cabin,-0.6,0.22,-1, 1.2,0.45,1.4
	Tint cabin,$2B3A4A

	For i=0 To 3
		; Wheels 0 and 1 are at the front, and steer.
		wx#=x+1.05-(i And 1)*2.1 : wy#=y-0.35 : wz#=z+1.15-(i And 2)*1.15
		tyre=CreateCylinder(24)
		RotateMesh tyre,0,0,90
		FitMesh tyre,-0.18,-0.45,-0.45, 0.36,0.9,0.9
		PositionEntity tyre,wx,wy,wz
		Tint tyre,$303034
		spoke=CreateCube(tyre)
		FitMesh spoke,-0.19,-0.3,-0.07, 0.38,0.6,0.14
		tyre_body=CreatePhysicsBody(world,tyre)
		PhysicsShapeFriction PhysicsBodyFit(tyre_body,PHYSICS_CYLINDER),2
		PhysicsBodyMass tyre_body,30
		car\axles[i]=CreatePhysicsWheelJoint(car\body,tyre_body, wx,wy,wz, 0,1,0, 1,0,0)
		PhysicsWheelJointSuspension car\axles[i],True,3,0.8
		PhysicsWheelJointSuspensionLimit car\axles[i],True,-0.2,0.35
		PhysicsWheelJointSteering car\axles[i],i<2,30,1,5000
	Next
	Return car
End Function

Function DriveBuggy(car.Buggy)
	pedal=KeyDown(200)-KeyDown(208)
	; Less lock at speed keeps it on its wheels.
	lock#=0.55/(1+PhysicsBodySpeed(car\body)/12)
	car\steering=car\steering+((KeyDown(203)-KeyDown(205))*lock-car\steering)*0.15
	For i=0 To 3
		If KeyDown(57)
			PhysicsWheelJointSpinMotor car\axles[i],True,0,900
		Else
			; Off the pedal the motor drags a little, as an engine does.
			PhysicsWheelJointSpinMotor car\axles[i],True,pedal*45,30+Abs(pedal)*320
		EndIf
		If i<2 Then PhysicsWheelJointSteeringTarget car\axles[i],car\steering
	Next
	b=car\body
	If KeyHit(19) Then ResetPhysicsBody b,PhysicsBodyX(b),PhysicsBodyY(b)+1.5,PhysicsBodyZ(b),0,PhysicsBodyYaw(b),0
	If PhysicsBodyY(b)<-30 Then ResetPhysicsBody b,0,12,0
End Function

Function ChaseBuggy(camera,car.Buggy)
	target=PhysicsBodyEntity(car\body)
	x#=EntityX(target)+7*Sin(EntityYaw(target))-EntityX(camera)
	y#=EntityY(target)+3.2-EntityY(camera)
	z#=EntityZ(target)-7*Cos(EntityYaw(target))-EntityZ(camera)
	TranslateEntity camera,x*0.12,y*0.12,z*0.12
	PointEntity camera,target
	TurnEntity camera,-8,0,0
End Function
