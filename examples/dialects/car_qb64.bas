' A car drives for three seconds, without a window. It needs the installed tumble.bi beside it.
$Console:Only
'$Include:'tumble.bi'
DefLng A-Z
world = CreatePhysicsWorld(0, -9.81, 0)
ground = CreatePhysicsBody(world, 0, PHYSICS_STATIC)
shape = PhysicsBodyPlane(ground)
chassis = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC)
PhysicsBodyPosition chassis, 0, 0.75, 0
shape = PhysicsBodyBox(chassis, 1.5, 0.5, 3, 20)
For z = -1 To 1 Step 2
  For x = -1 To 1 Step 2
    wheel = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC)
    PhysicsBodyPosition wheel, x, 0.5, z
    shape = PhysicsBodySphere(wheel, 1, 20)
    axle = CreatePhysicsWheelJoint(chassis, wheel, x, 0.5, z, 0, 1, 0, 1, 0, 0)
    PhysicsWheelJointSuspension axle, 1, 4, 0.75
    PhysicsWheelJointSpinMotor axle, 1, 10, 30
  Next
Next
For i = 1 To 180
  StepPhysics world, 1 / 60, 4
Next
Print "Drove"; CInt(PhysicsBodyZ(chassis)); "m"
Print PhysicsWorldHash(world)
FreePhysicsWorld world
System
