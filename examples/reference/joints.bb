; Each family of joint.

world=CreatePhysicsWorld()

Function Lump(world,x#,y#,z#)
	body=CreatePhysicsBody(world,0)
	PhysicsBodyPosition body,x,y,z
	PhysicsBodySphere body,0.8
	Return body
End Function

; A lamp hangs on a rope of at most 2 m: a spring of 0 Hz, with a limit.
rope=CreatePhysicsDistanceJoint(0,Lump(world,0,3,0), 0,5,0, 0,3,0)
PhysicsDistanceJointSpring rope,True,0,0
PhysicsDistanceJointLimit rope,True,0,2

; Winch it in by 1 cm, as a rigid rod.
PhysicsDistanceJointSpring rope,False,0,0
PhysicsDistanceJointLength rope,PhysicsDistanceJointDistance(rope)-0.01

; Haul it up at half a metre a second, with up to 2000 N.
PhysicsDistanceJointMotor rope,True,-0.5,2000

; A shoulder: it swings within a cone, twists a little, and is slightly stiff.
shoulder=CreatePhysicsBallJoint(0,Lump(world,3,3,0), 2,3,0, 1,0,0)
PhysicsBallJointConeLimit shoulder,True,1.2
PhysicsBallJointTwistLimit shoulder,True,-0.5,0.5
PhysicsBallJointFriction shoulder,2

; Give it a muscle, which lifts the arm by 30 degrees.
PhysicsBallJointSpring shoulder,True,3,1,500
PhysicsBallJointTarget shoulder,0,0,30

; How far has it swung and twisted?
Print PhysicsBallJointConeAngle(shoulder)+" "+PhysicsBallJointTwistAngle(shoulder)

; A door that opens a quarter turn and closes itself.
door=Lump(world,6,1,0)
hinge=CreatePhysicsHingeJoint(0,door, 5.5,1,0, 0,1,0)
PhysicsHingeJointLimit hinge,True,0,Pi/2
PhysicsHingeJointSpring hinge,True,0.5,1

; Drive it open, and watch the motor.
PhysicsHingeJointMotor hinge,True,1,200
Print PhysicsHingeJointAngle(hinge)+" "+PhysicsHingeJointSpeed(hinge)+" "+PhysicsHingeJointMotorTorque(hinge)

; A plunger: 30 cm of travel, sprung, and free to twist.
plunger=CreatePhysicsSliderJoint(0,Lump(world,9,1,0), 9,1,0, 0,0,1)
PhysicsSliderJointLimit plunger,True,-0.3,0
PhysicsSliderJointSpring plunger,True,5,0.2
PhysicsSliderJointTwist plunger,True

; Pull it back, and watch the motor.
PhysicsSliderJointMotor plunger,True,-0.5,1000
Print PhysicsSliderJointPosition(plunger)+" "+PhysicsSliderJointSpeed(plunger)+" "+PhysicsSliderJointMotorForce(plunger)

; An aerial, welded on but springy.
chassis=Lump(world,12,1,0)
weld=CreatePhysicsWeldJoint(chassis,Lump(world,12,2,0), 12,1.5,0)
PhysicsWeldJointSpring weld,4,0.3

; A wheel: suspension along Y, axle along X.
wheel=CreatePhysicsWheelJoint(chassis,Lump(world,13,0.5,0), 13,0.5,0, 0,1,0, 1,0,0)
PhysicsWheelJointSuspension wheel,True,4,0.7
PhysicsWheelJointSuspensionLimit wheel,True,-0.2,0.2

; Drive at 15 radians a second, and watch the motor.
PhysicsWheelJointSpinMotor wheel,True,15,20
Print PhysicsWheelJointSpinSpeed(wheel)+" "+PhysicsWheelJointSpinTorque(wheel)

; Steer to the left.
PhysicsWheelJointSteering wheel,True,6,0.8,40
PhysicsWheelJointSteeringLimit wheel,True,-0.6,0.6
PhysicsWheelJointSteeringTarget wheel,0.4

; For the dashboard, and for force feedback.
Print PhysicsWheelJointTravel(wheel)+" "+PhysicsWheelJointSteeringAngle(wheel)+" "+PhysicsWheelJointSteeringTorque(wheel)

; A drone tries to hover 2 m above where it started.
hover=CreatePhysicsMotorJoint(0,Lump(world,16,1,0))
PhysicsMotorJointStrength hover,200,50
PhysicsMotorJointOffset hover,0,2,0

; A tractor beam.
beam=CreatePhysicsMouseJoint(Lump(world,19,1,0), 19,1,0)
PhysicsMouseJointSpring beam,3,0.7,500
PhysicsMouseJointTarget beam,19,6,0

; Two buckets on a rope over two wheels.
well=CreatePhysicsPulleyJoint(Lump(world,22,1,0),Lump(world,24,1,0), 22,1,0, 24,1,0, 22,5,0, 24,5,0)
Print PhysicsPulleyJointLengthA(well)+PhysicsJointRatio(well)*PhysicsPulleyJointLengthB(well)

; The door works the plunger.
gear=CreatePhysicsGearJoint(hinge,plunger,5)
Print PhysicsGearJointJointA(gear)=hinge

; Name a joint, and find it again.
PhysicsJointName weld,"aerial"
Print PhysicsJointType(FindPhysicsJoint(world,"aerial"))

; Let everything that is jointed to the chassis collide with it.
For i=1 To CountPhysicsJoints(chassis)
	PhysicsJointCollide GetPhysicsJoint(chassis,i),True
Next

; Move a joint's anchor on body B up by 10 cm.
PhysicsJointFrame shoulder,1,GetPhysicsJointFrame(shoulder,1,1),GetPhysicsJointFrame(shoulder,1,2)+0.1,0

; Where is it now, and what does it hold?
Print PhysicsJointAnchorY(shoulder)+" "+PhysicsJointBodyB(shoulder)

; The load on the weld. It snaps past 500 N or 200 N m.
Print PhysicsJointForceY(weld)+" "+PhysicsJointTorqueZ(weld)
PhysicsJointOverload weld,500,200,True

; How near is it to breaking?
Print PhysicsJointPeakForce(weld)/500+" "+PhysicsJointPeakTorque(weld)/200

; Cut the rope.
FreePhysicsJoint rope
