; An animated hero who walks, rides a swinging platform, is knocked over and gets up. He shows the way until a key is pressed.
Graphics3D 960,600,0,2
AppTitle "Tumble: hero"
world=CreatePhysicsWorld()
Include "parts/outdoors.bb"

; Two banks, a platform on four ropes between them, and a wrecking ball.
Block world,PHYSICS_STATIC, 0,-4,0, 80,2,80, $8FA67A
Block world,PHYSICS_STATIC, -7,-1.5,0, 8,3,6, $C9C2B2
Block world,PHYSICS_STATIC, 10,-1.5,0, 14,3,10, $C9C2B2
platform=Block(world,PHYSICS_DYNAMIC, -1.7,0,0, 2.4,0.2,2.4, $F1C232)
PhysicsBodyMass platform,300
Dim ropes(4)
For i=0 To 3
	x#=(i And 1)*2.2-1.1 : z#=(i And 2)*1.1-1.1
	ropes(i)=CreatePhysicsDistanceJoint(0,platform, x,9,z, x-1.7,0.1,z)
Next
PhysicsBodyType platform,PHYSICS_STATIC ; until he steps aboard
sphere=CreateSphere(16) : ScaleEntity sphere,0.45,0.45,0.45 : EntityColor sphere,70,74,84
PositionEntity sphere,7,3,4.5
ball=CreatePhysicsBody(world,sphere,PHYSICS_STATIC)
PhysicsBodySphere ball,0.9 : PhysicsBodyMass ball,120 : PhysicsBodyDamping ball,0.3
ropes(4)=CreatePhysicsDistanceJoint(0,ball, 7,7.6,0, 7,3,4.5)

; A capsule does the walking, and the model hangs from it.
hero=CreatePivot() : PositionEntity hero,-7,0.9,0 : RotateEntity hero,0,-90,0
body=CreatePhysicsCharacter(world,hero,0.6,1.8)
PhysicsBodyName body,"hero"
PhysicsCharacterJumps body,0.1
model=LoadAnimMesh("parts/hero.b3d",hero) : PositionEntity model,0,-0.9,0
idle=ExtractAnimSeq(model,0,120) : walk=ExtractAnimSeq(model,130,170) : jump=ExtractAnimSeq(model,180,200)

; While he is on his feet only the capsule collides; once he is down, only the ragdoll does.
Const GHOST=1
PhysicsLayerCollision world,0,GHOST,False
doll=CreatePhysicsRagdollFromEntity(world,model)
PhysicsRagdollLayer doll,GHOST
hips=GetPhysicsRagdollBody(doll,1)

Color 16,32,64
While Not KeyHit(1)
	dx#=KeyDown(205)-KeyDown(203) : dz#=KeyDown(200)-KeyDown(208)
	If dx<>0 Or dz<>0 Or KeyDown(57) Then playing=True
	x#=PhysicsBodyX(body)
	riding=PhysicsCharacterGround(body)=platform
	If Not playing
		If riding Then dx=x<PhysicsBodyX(platform) Or PhysicsBodyX(platform)>1.2 Else dx=x<6.9 Or falls>0 And x<12
	EndIf
	If riding And x>-1.9 Then PhysicsBodyType platform,PHYSICS_DYNAMIC
	If PhysicsBodyY(body)<-1.5 Then ResetPhysicsBody body,-7,0.9,0,0,-90,0
	If x>6 Then PhysicsBodyType ball,PHYSICS_DYNAMIC

	; A blow shows as a sudden change in his velocity.
	change#=Abs(PhysicsBodyVelocityX(body)-vx#)+Abs(PhysicsBodyVelocityZ(body)-vz#)
	If down=0 And PhysicsTouch(body,ball) And change>1.5
		down=1 : falls=falls+1
		PhysicsRagdollDrive doll,0 : PhysicsRagdollLayer doll,0
		PhysicsRagdollVelocity doll,PhysicsBodyVelocityX(body),1,PhysicsBodyVelocityZ(body)
		PhysicsBodyEnabled body,False
	EndIf
	vx=PhysicsBodyVelocityX(body) : vz=PhysicsBodyVelocityZ(body)

	If down
		; He lies still for a while, and then his muscles take him to where the capsule has been put.
		down=down+1 : dx=0 : dz=0
		If down=150 Then ResetPhysicsBody body,PhysicsBodyX(hips),PhysicsBodyMinY(hips)+0.92,PhysicsBodyZ(hips),0,EntityYaw(hero),0
		If down>150 Then PhysicsRagdollDrive doll,(down-150)/120.0
		If down=270 Then down=0 : PhysicsRagdollLayer doll,GHOST : PhysicsBodyEnabled body,True
	EndIf

	pace#=2.2/Max(Sqr(dx*dx+dz*dz),1)
	MovePhysicsCharacter body,dx*pace,dz*pace
	If KeyHit(57) And down=0 Then JumpPhysicsCharacter body,5
	If dx<>0 Or dz<>0 Then TurnEntity hero,0,((VectorYaw(dx,0,dz)-EntityYaw(hero)+540) Mod 360-180)*0.2,0

	wanted=idle : mode=1
	If dx<>0 Or dz<>0 Then wanted=walk
	If down=0 And PhysicsCharacterOnGround(body)=0 And Abs(PhysicsBodyVelocityY(body))>1 Then wanted=jump : mode=3
	If wanted<>AnimSeq(model) And (wanted=jump Or down Or PhysicsCharacterOnGround(body)) Then Animate model,mode,1,wanted,8

	UpdateWorld
	StepPhysics world

	eye_x#=Lerp(eye_x,PhysicsBodyX(hips),0.08+(frame=0)*0.92) : eye_z#=Lerp(eye_z,PhysicsBodyZ(hips),0.08) : frame=frame+1
	PositionEntity camera,eye_x+1.5,2.6,eye_z-6.5 : RotateEntity camera,14,13,0
	For i=0 To 4
		r=ropes(i)
		DrawPhysicsLine PhysicsJointAnchorX(r,0),PhysicsJointAnchorY(r,0),PhysicsJointAnchorZ(r,0),PhysicsJointAnchorX(r),PhysicsJointAnchorY(r),PhysicsJointAnchorZ(r)
	Next
	RenderWorld
	Text 10,10,"Arrows: walk    Space: jump    Esc: quit"
	Flip
Wend
