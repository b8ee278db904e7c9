; Vehicles, their wheels, and the path joint.

world=CreatePhysicsWorld()
PhysicsBodyPlane CreatePhysicsBody(world,0,PHYSICS_STATIC)

; A car 4 m long, driven for three seconds and turning gently left.
model=CreateCube()
ScaleEntity model,0.9,0.4,2
PositionEntity model,0,0.72,0
car=CreatePhysicsCar(world,model)
DrivePhysicsVehicle car,1,0.2
For i=1 To 180 : StepPhysics world : Next

; A dashboard.
Print Int(PhysicsVehicleSpeed(car)*3.6)+" km/h in gear "+PhysicsVehicleGear(car)+" at "+Int(PhysicsVehicleRPM(car))+" rpm"

; A bike, from a body and two wheels.
frame=CreatePhysicsBody(world,0)
PhysicsBodyBox frame,0.4,0.6,1.8
PhysicsBodyMass frame,220
PhysicsBodyPosition frame,10,0.7,0
bike=CreatePhysicsVehicle(frame,PHYSICS_BIKE)
AddPhysicsWheel bike,0, 0,-0.4,0.7, 0.6,0.12,PHYSICS_STEERED
AddPhysicsWheel bike,0, 0,-0.4,-0.7, 0.6,0.16,PHYSICS_DRIVEN+PHYSICS_HANDBRAKE

; From a body to its vehicle, and back.
found=FindPhysicsVehicle(frame)
If PhysicsVehicleKind(found)=PHYSICS_BIKE Then PhysicsBodyName PhysicsVehicleBody(found),"bike"

; Twice the power, a sixth gear, and brakes to match.
PhysicsVehicleEngine car,2*GetPhysicsVehicleEngine(car,1),6500
PhysicsVehicleGearRatio car,6,0.85*GetPhysicsVehicleGearRatio(car,5)
PhysicsVehicleBrakes car,6000,4000

; A manual gearbox, changed up.
PhysicsVehicleAutomatic car,False
ShiftPhysicsVehicle car,PhysicsVehicleGear(car)+1

; For drifting: more lock, a tight differential, a flat ride and no traction control.
PhysicsVehicleSteering car,0.8
PhysicsVehicleDifferential car,1
PhysicsVehicleAntiRoll car,1.5
PhysicsVehicleAssists car,True,False,True

; Rear-wheel drive.
PhysicsWheelFlags GetPhysicsWheel(car,1),PHYSICS_STEERED
PhysicsWheelFlags GetPhysicsWheel(car,2),PHYSICS_STEERED

; Stiff springs and sticky tyres all round.
For i=1 To CountPhysicsWheels(car)
	wheel=GetPhysicsWheel(car,i)
	PhysicsWheelSuspension wheel,0.1,2.5,0.7
	PhysicsWheelGrip wheel,1.4,GetPhysicsWheelGrip(wheel,2)*1.4
Next

; Where smoke should rise.
If PhysicsWheelGround(wheel) And PhysicsWheelSkid(wheel)>0.3
	Print "Smoke at "+PhysicsWheelX(wheel)+","+PhysicsWheelZ(wheel)
EndIf

; What a tyre is doing.
Print PhysicsWheelLoad(wheel)+" N, slipping "+PhysicsWheelSlipAngle(wheel)+" rad, at "+PhysicsWheelSpin(wheel)+" rad/s"

; A wheel's rotation, for a program with its own renderer.
Print PhysicsWheelQuatX(wheel)+" "+PhysicsWheelQuatY(wheel)+" "+PhysicsWheelQuatZ(wheel)+" "+PhysicsWheelQuatW(wheel)

; Show the bike's front wheel with a copy of one of the car's.
AttachPhysicsWheelEntity GetPhysicsWheel(bike,1),CopyEntity(PhysicsWheelEntity(wheel))

; A wreck: the body is left, without wheels.
FreePhysicsVehicle bike

; A tram goes round a square of points at 5 m/s.
rails=CreatePhysicsGeometry()
For i=0 To 3 : AddPhysicsVertex rails,50+20*Cos(i*90),1,20*Sin(i*90) : Next
tram=CreatePhysicsBody(world,0)
PhysicsBodyBox tram,2,1.5,6
PhysicsBodyPosition tram,70,1,0
track=CreatePhysicsPathJoint(0,tram,rails,True)
PhysicsPathJointMotor track,True,5,2000

; How far round it is, and what that takes.
Print PhysicsPathJointPosition(track)+" m of "+PhysicsPathJointLength(track)
Print PhysicsPathJointSpeed(track)+" m/s with "+PhysicsPathJointMotorForce(track)+" N"

; A cable car hangs 2 m below its cable, and swings.
cable=CreatePhysicsGeometry()
AddPhysicsVertex cable,-50,10,0
AddPhysicsVertex cable,-50,40,100
cabin=CreatePhysicsBody(world,0)
PhysicsBodyBox cabin,2,2,2
PhysicsBodyPosition cabin,-50,8,0
grip=CreatePhysicsPathJoint(0,cabin,cable)
PhysicsJointFrame grip,1, 0,2,0
PhysicsPathJointSwivel grip,True
