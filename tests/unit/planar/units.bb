; Uses every command that takes or gives a measure in a 2D world, at the scale on the command line.
; What it prints is in metres, so it must not depend on that scale.
Global m#=CommandLine()
Global world=CreatePhysicsWorld2D(m,0.5,9)
PhysicsWorldGravity world,0.25,10
PhysicsWorldStepRate world,50

ground=CreatePhysicsBody2D(world,0,1*m,PHYSICS_STATIC)
slab=PhysicsBodyRect(ground,200*m,2*m)
PhysicsShapeSurfaceVelocity slab,0.5*m,0
PhysicsBodyEdge ground,-3*m,-2*m,-1*m,-1.5*m
outline=CreatePhysicsGeometry()
AddPhysicsVertex outline,0,-1*m : AddPhysicsVertex outline,2*m,-2*m : AddPhysicsVertex outline,3*m,-1*m
PhysicsBodyChain ground,outline
pool=PhysicsBodyRect(ground,3*m,3*m)
PhysicsShapeOffset pool,6*m,-2*m
PhysicsShapeWater pool,30,2

wedge=CreatePhysicsBody2D(world,4*m,-2*m)
PhysicsBodyPolygon wedge,outline,5
pill=CreatePhysicsBody2D(world,-2*m,-3*m)
shape=PhysicsBodyCapsule2D(pill,0.5*m,1*m,7)
PhysicsShapeSize shape,0.25*m,1.25*m
PhysicsShapeFriction shape,0.4 : PhysicsShapeRestitution shape,0.3 : PhysicsShapeRollingResistance shape,0.1
PhysicsShapeDensity shape,12
PhysicsShapeMaterial slab,CreatePhysicsMaterial(0.7,0.1)
sprite=CreatePhysicsBody2D(world,-6*m,-2*m)
image=CreateImage(m,m)
SetBuffer ImageBuffer(image) : Rect 0,0,m,m : SetBuffer BackBuffer()
PhysicsBodyImage sprite,image
PhysicsBodyFitImage sprite,PHYSICS_MESH,8

b=Ball(1)
PhysicsBodyPosition b,1*m,-4*m : PhysicsBodyAngle b,0.5 : PhysicsBodySpin b,1
PhysicsBodyMass b,3 : PhysicsBodyCenterOfMass b,0.125*m,0 : PhysicsBodyDamping b,0.1,0.2
PhysicsBodyInertia b,0,0,0.5 : PhysicsBodyFriction b,0.5 : PhysicsBodyRestitution b,0.125
PhysicsBodyGravityScale b,1.5 : PhysicsBodyMaxSpeed b,4*m,9 : PhysicsBodyVelocity b,1*m,2*m
ApplyPhysicsForce b,5,6 : ApplyPhysicsImpulse b,1,2 : ApplyPhysicsTorque2D b,3 : ApplyPhysicsAngularImpulse2D b,0.25
ApplyPhysicsTorque b,0,0,2 : ApplyPhysicsAngularImpulse b,0,0,0.125
ApplyPhysicsForceAt b,3,4,0,1*m,-3*m,0 : ApplyPhysicsImpulseAt b,1,0,0,0,0.25*m,0,PHYSICS_LOCAL
ApplyPhysicsForce pill,2,1,0,PHYSICS_IGNORE_MASS : ApplyPhysicsImpulse pill,1,1,0,PHYSICS_IGNORE_MASS
PhysicsBodyRotation wedge,0,0,10 : PhysicsBodyQuat pill,0,0,0.6,0.8 : PhysicsBodyAngularVelocity pill,0,0,2
ResetPhysicsBody sprite,-6*m,-1*m,0,0,0,20
mover=Ball(10) : PhysicsBodyType mover,PHYSICS_KINEMATIC
PhysicsBodyMoveTo mover,10*m,-5*m : PhysicsBodyTurnTo mover,0,0,30
PhysicsExplosion world,-5*m,0,0,6*m,2*m

hero=CreatePhysicsCharacter(world,0,0.5*m,1.5*m)
PhysicsBodyPosition hero,-10*m,-0.75*m : PhysicsCharacterLimits hero,0.7,0.25*m : MovePhysicsCharacter hero,-1*m,0
PhysicsCharacterCrouch hero,1*m
PhysicsCharacterAcceleration hero,8,4 : PhysicsCharacterStrength hero,900 : PhysicsCharacterJumps hero,0.1,1

rod=CreatePhysicsDistanceJoint(0,Ball(12),13*m,-6*m,0,12*m,-4*m,0)
PhysicsDistanceJointLength rod,2*m : PhysicsDistanceJointLimit rod,True,1*m,2.125*m
PhysicsDistanceJointSpring rod,True,1,0.5
PhysicsJointFrame rod,1,0.125*m,0,0,0,0,15 : PhysicsJointOverload rod,1,1
socket=CreatePhysicsBallJoint(0,Ball(16),17*m,-4*m,0)
PhysicsBallJointConeLimit socket,True,0.5 : PhysicsBallJointFriction socket,1
PhysicsBallJointSpring socket,True,1,1,50 : PhysicsBallJointTarget socket,0,0,10
PhysicsDistanceJointMotor CreatePhysicsDistanceJoint(0,Ball(-16),-16*m,-6*m,0,-16*m,-4*m,0),True,-0.5*m,500
hinge=CreatePhysicsHingeJoint2D(0,Ball(20),20.5*m,-4*m)
PhysicsHingeJointLimit hinge,True,-1,1 : PhysicsHingeJointMotor hinge,True,1,20 : PhysicsHingeJointSpring hinge,True,1,1,0.5
CreatePhysicsHingeJoint 0,Ball(22),22.5*m,-4*m,0,0,0,1
slider=CreatePhysicsSliderJoint(0,Ball(24),24*m,-4*m,0,1,1)
PhysicsSliderJointLimit slider,True,-1*m,0.25*m : PhysicsSliderJointMotor slider,True,0.5*m,30
PhysicsSliderJointSpring slider,True,1,1,0.5*m
gear=CreatePhysicsGearJoint(hinge,slider,2)
bends=CreatePhysicsGeometry()
AddPhysicsVertex bends,25*m,-8*m : AddPhysicsVertex bends,26*m,-4*m : AddPhysicsVertex bends,27*m,-6*m
path=CreatePhysicsPathJoint(0,Ball(26),bends)
PhysicsPathJointMotor path,True,0.5*m,30
PhysicsWeldJointSpring CreatePhysicsWeldJoint(0,Ball(28),29*m,-4*m),2,0.5
wheel=CreatePhysicsWheelJoint2D(ground,Ball(32),32*m,-4*m)
PhysicsWheelJointSuspension wheel,True,1,0.5 : PhysicsWheelJointSuspensionLimit wheel,True,-0.125*m,0.125*m
PhysicsWheelJointSpinMotor wheel,True,3,1
CreatePhysicsWheelJoint ground,Ball(34),34*m,-4*m,0,0,-1,0,0,0,1
motor=CreatePhysicsMotorJoint(0,Ball(36))
PhysicsMotorJointOffset motor,1*m,-1*m,0,0,0,45 : PhysicsMotorJointStrength motor,200,20,0.2
mouse=CreatePhysicsMouseJoint(Ball(40),40.25*m,-4*m)
PhysicsMouseJointTarget mouse,41*m,-5*m : PhysicsMouseJointSpring mouse,2,0.7,300
pulley=CreatePhysicsPulleyJoint(Ball(44),Ball(46),44*m,-4*m,0,46*m,-4*m,0,44*m,-9*m,0,46*m,-8*m,0,2)

For i=1 To 50
	If i=20 Then JumpPhysicsCharacter hero,4*m
	Others PhysicsCharacterTurn(hero),GetPhysicsCharacterAcceleration(hero,1),GetPhysicsCharacterStrength(hero),i
	If i Mod 2 Then StepPhysics world,1.0/50 Else UpdatePhysics world,0.03
	For e=1 To CountPhysicsEvents(world)
		Lengths PhysicsEventX(world,e),PhysicsEventY(world,e),PhysicsEventZ(world,e),PhysicsEventSpeed(world,e)
		Others PhysicsEventNX(world,e),PhysicsEventNY(world,e),PhysicsEventNZ(world,e),PhysicsEventImpulse(world,e)
		Others PhysicsEventForce(world,e),PhysicsEventTorque(world,e),PhysicsJointPeakForce(rod),PhysicsJointPeakTorque(rod)
	Next
	For c=1 To CountPhysicsContacts(b)
		Lengths PhysicsContactX(b,c),PhysicsContactY(b,c),PhysicsContactZ(b,c),PhysicsContactSlip(b,c)
		Others PhysicsContactNX(b,c),PhysicsContactNY(b,c),PhysicsContactNZ(b,c),PhysicsContactImpulse(b,c)
		For p=1 To CountPhysicsContactPoints(b,c)
			Lengths PhysicsContactPointX(b,c,p),PhysicsContactPointY(b,c,p),PhysicsContactPointZ(b,c,p),PhysicsContactPointDepth(b,c,p)
			Others PhysicsContactPointImpulse(b,c,p),GetPhysicsBodyFriction(b),GetPhysicsBodyRestitution(b),p
		Next
	Next
Next

For i=1 To CountPhysicsBodies(world)
	b=GetPhysicsBody(world,i)
	Lengths PhysicsBodyX(b),PhysicsBodyY(b),PhysicsBodyVelocityX(b),PhysicsBodySpeed(b)
	Lengths PhysicsBodyDrawX(b),PhysicsBodyDrawY(b),PhysicsBodyDrawZ(b),GetPhysicsBodyMaxSpeed(b,1)
	Lengths PhysicsBodyMinX(b),PhysicsBodyMinY(b),PhysicsBodyMinZ(b),PhysicsBodyCenterOfMassX(b)
	Lengths PhysicsBodyMaxX(b),PhysicsBodyMaxY(b),PhysicsBodyMaxZ(b)
	Lengths PhysicsBodyPointX(b,m,m),PhysicsBodyPointY(b,m,m),PhysicsBodyPointZ(b,m,m)
	Lengths PhysicsBodyLocalX(b,m,m),PhysicsBodyLocalY(b,m,m),PhysicsBodyLocalZ(b,m,m)
	Lengths PhysicsBodyPointVelocityX(b,m,m),PhysicsBodyPointVelocityY(b,m,m),PhysicsBodyPointVelocityZ(b,m,m)
	Others GetPhysicsBodyAngle(b),PhysicsBodyDrawAngle(b),GetPhysicsBodySpin(b),GetPhysicsBodyMass(b)
	Others PhysicsBodyDrawQuatX(b),PhysicsBodyDrawQuatY(b),PhysicsBodyDrawQuatZ(b),PhysicsBodyDrawQuatW(b)
	Others PhysicsBodyInertiaX(b),PhysicsBodyInertiaY(b),PhysicsBodyInertiaZ(b),GetPhysicsBodyMaxSpeed(b,2)
Next
For i=1 To CountPhysicsJoints(world)
	j=GetPhysicsJoint(world,i)
	Lengths PhysicsJointAnchorX(j),PhysicsJointAnchorY(j),PhysicsJointAnchorZ(j)
	Others PhysicsJointForceX(j),PhysicsJointForceY(j),PhysicsJointForceZ(j)
	Others PhysicsJointTorqueX(j),PhysicsJointTorqueY(j),PhysicsJointTorqueZ(j)
Next
Lengths GetPhysicsJointFrame(rod,1,1),PhysicsDistanceJointDistance(rod),GetPhysicsDistanceJointLimit(rod,3)
Lengths PhysicsSliderJointPosition(slider),PhysicsSliderJointSpeed(slider),PhysicsWheelJointTravel(wheel)
Lengths PhysicsPulleyJointLengthA(pulley),PhysicsPulleyJointLengthB(pulley),PhysicsPixelsPerMetre(world)
Others GetPhysicsJointFrame(rod,1,6),PhysicsBallJointConeAngle(socket),PhysicsBallJointTwistAngle(socket)
Others PhysicsHingeJointAngle(hinge),PhysicsHingeJointSpeed(hinge),PhysicsHingeJointMotorTorque(hinge)
Others PhysicsSliderJointMotorForce(slider),PhysicsJointRatio(gear),PhysicsRadians(PhysicsDegrees(1))
Lengths PhysicsPathJointPosition(path),PhysicsPathJointSpeed(path),PhysicsPathJointLength(path)
Others PhysicsPathJointMotorForce(path),0
Others PhysicsWheelJointSpinSpeed(wheel),PhysicsWheelJointSpinTorque(wheel)
Others PhysicsWheelJointSteeringAngle(wheel),PhysicsWheelJointSteeringTorque(wheel)

Hits PhysicsRayCast2D(world,1*m,-9*m,1*m,20*m)
Hits PhysicsRayCast(world,-2*m,-9*m,0,1*m,20*m,0)
Hits PhysicsBodyRayCast(mover,1*m,20*m,0)
Hits PhysicsCircleCast(world,3*m,-9*m,1*m,20*m,1*m)
Hits PhysicsRectCast(world,-8*m,-9*m,1*m,20*m,1*m,2*m,0.5)
Hits PhysicsCapsuleCast2D(world,-8*m,-9*m,1*m,20*m,1*m,2*m,0.5)
Others PhysicsPointOverlap(world,10*m,-5*m),PhysicsCircleOverlap(world,20*m,-4*m,12*m)
Others PhysicsRectOverlap(world,20*m,-4*m,20*m,3*m,0.1),PhysicsCapsuleOverlap2D(world,20*m,-4*m,3*m,20*m,1.5)
For i=1 To CountPhysicsLines(world,63) Step 7
	Lengths PhysicsLineX(world,i,0),PhysicsLineY(world,i,1),PhysicsLineZ(world,i,0)
Next

; With the zoom set to match, the pictures are the same too.
PhysicsWorldView world,-4*m,-6*m,32/m
Lengths PhysicsMouseX(world),PhysicsMouseY(world)
Cls
DrawPhysicsWorld world,63
DrawPhysicsLine2D world,-3*m,-5*m,5*m,-4*m,3
For y=0 To 299 Step 3
	For x=0 To 399 Step 3
		sum=sum+(ReadPixel(x,y) And $F0F0F0)
	Next
Next
DebugLog "Picture "+sum

rope=CreatePhysicsRope(world,30*m,-5*m,0,32*m,-5*m,0,2.5*m,0.125*m,2)
PinPhysicsSoft rope,1
PhysicsWorldWind world,2*m,0
PhysicsSoftVelocity rope,0,1*m
PhysicsSoftStiffness rope,0.9,0.1 : PhysicsSoftTear rope,3 : PhysicsSoftFriction rope,0.5
jelly=CreatePhysicsSoftBody(world,outline,2)
PhysicsSoftPressure jelly,1.25
block=Ball(40)
PhysicsBodyFragile block,20*m
Others GluePhysicsBodies(world,100,100,0),CarvePhysicsBody(block,40.5*m,-4*m,0.5*m)
PhysicsBlast world,39*m,-4*m,0,4*m,5
Others ShatterPhysicsBody(block,4,40*m,-4*m),FindPhysicsParticle(rope,31*m,-4*m)
For i=1 To 5 : StepPhysics world : Next
Lengths PhysicsParticleX(rope,4),PhysicsParticleY(rope,4),PhysicsParticleZ(rope,4),PhysicsBodyX(PhysicsPiece(world,1))
Others CutPhysicsSofts(world,31*m,-6*m,0,31*m,0,0,0.25*m),0

; A level's own numbers are pixels at any scale, so only the shift between two loads is compared.
level=CreatePhysicsWorld2D(m)
count=LoadPhysicsScene(level,"../../../examples/slingshot/level1.bb")
LoadPhysicsScene level,"../../../examples/slingshot/level1.bb",2*m,3*m
here=GetPhysicsBody(level,1) : there=GetPhysicsBody(level,count+1)
Lengths PhysicsBodyX(there)-PhysicsBodyX(here),PhysicsBodyY(there)-PhysicsBodyY(here)
scaled=CreatePhysicsBody2D(level,1*m,2*m)
PhysicsBodyImage scaled,image : PhysicsBodyImageScale scaled,2,3 : PhysicsBodyImageAlpha scaled,0.5
PhysicsBodyFitImage scaled,PHYSICS_BOX
Lengths PhysicsShapeVertexX(GetPhysicsShape(scaled,1),1),PhysicsShapeVertexY(GetPhysicsShape(scaled,1),1)
PhysicsWorldView level,0,0,50/m
Cls : DrawPhysicsImage level,image,4*m,2*m,0,2,1
Others ReadPixel(155,100) And 255,ReadPixel(145,100) And 255

Function Ball(x#)
	body=CreatePhysicsBody2D(world,x*m,-4*m)
	PhysicsBodyCircle body,1*m
	Return body
End Function

Function Hits(count)
	Lengths PhysicsHitX(world),PhysicsHitY(world),PhysicsHitZ(world),PhysicsHitDistance(world)
	Others PhysicsHitNX(world),PhysicsHitNY(world),PhysicsHitNZ(world),count
End Function

Function Lengths(a#,b#,c#=0,d#=0)
	Others a/m,b/m,c/m,d/m
End Function

Function Others(a#,b#,c#=0,d#=0)
	DebugLog a+" "+b+" "+c+" "+d
End Function
