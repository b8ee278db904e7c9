; A closed road of about 900 m with one hill, on grass that is slow and slippery. Its middle is a ring of POINTS points.
Const POINTS=240, ROAD=6.0 ; half its width

Function CircuitRadius#(point)
	Return 115+32*Cos(point*720.0/POINTS)+20*Cos(point*1080.0/POINTS+150)
End Function

Function CircuitX#(point)
	Return CircuitRadius(point)*Cos(point*360.0/POINTS)
End Function

Function CircuitZ#(point)
	Return CircuitRadius(point)*Sin(point*360.0/POINTS)
End Function

Function CircuitY#(point)
	Return 0.03+3*Max(Sin(point*360.0/POINTS),0)^16
End Function

Function CircuitYaw#(point)
	Return ATan2(CircuitX(point-1)-CircuitX(point+1),CircuitZ(point+1)-CircuitZ(point-1))
End Function

; Moves on by one point once a car at x,z has passed the next. It must pass near, so a short cut gains nothing.
Function FollowCircuit(point,x#,z#)
	dx#=x-CircuitX(point+1) : dz#=z-CircuitZ(point+1) : yaw#=CircuitYaw(point+1)
	Return point+(dz*Cos(yaw)>dx*Sin(yaw) And dx*dx+dz*dz<40*40)
End Function

; A band all round, from `inner` to `outer` metres right of the middle. A foot of 0 brings that edge down to the grass.
Function Band(inner#,outer#,rgb,other_rgb,inner_foot=1,outer_foot=1)
	mesh=CreateMesh() : surface=CreateSurface(mesh) : EntityFX mesh,2
	For point=0 To POINTS-1
		If point Mod 2 Then shade=rgb Else shade=other_rgb
		For corner=0 To 3
			at=point+corner/2 : yaw#=CircuitYaw(at)
			If corner Mod 2 Then side#=outer : foot=outer_foot Else side=inner : foot=inner_foot
			v=AddVertex(surface,CircuitX(at)+side*Cos(yaw),CircuitY(at)*foot,CircuitZ(at)+side*Sin(yaw))
			VertexColor surface,v,shade Shr 16,shade Shr 8 And 255,shade And 255
		Next
		AddTriangle surface,v-3,v-1,v : AddTriangle surface,v-3,v,v-2
	Next
	UpdateNormals mesh
	Return mesh
End Function

Function MakeGrassy(shape)
	PhysicsShapeFriction shape,0.4
	PhysicsShapeRollingResistance shape,0.15
End Function

Function BuildCircuit(world)
	Tint CreatePlane(),$6EA04B
	ground=CreatePhysicsBody(world,0,PHYSICS_STATIC)
	MakeGrassy PhysicsBodyPlane(ground)
	PhysicsBodyMesh ground,Band(-ROAD,ROAD,$55575C,$595B60)
	PhysicsBodyMesh ground,Band(-ROAD-1,-ROAD,$E03828,$F0F0F0)
	PhysicsBodyMesh ground,Band(ROAD,ROAD+1,$E03828,$F0F0F0)
	MakeGrassy PhysicsBodyMesh(ground,Band(-ROAD-13,-ROAD-1,$6EA04B,$689A46,0,1))
	MakeGrassy PhysicsBodyMesh(ground,Band(ROAD+1,ROAD+13,$6EA04B,$689A46,1,0))

	gantry=CreateCube() : FitMesh gantry,-ROAD-2,5,-0.2,2*ROAD+4,1,0.4 : Tint gantry,$FFD23C
	FitMesh CreateCube(gantry),-ROAD,0,-0.5,2*ROAD,0.04,1
	For side=-1 To 1 Step 2 : FitMesh CreateCube(gantry),side*(ROAD+2)-0.15,0,-0.15,0.3,5,0.3 : Next
	PositionEntity gantry,CircuitX(0),0,CircuitZ(0) : RotateEntity gantry,0,CircuitYaw(0),0

	For point=0 To POINTS-1 Step 3
		aside#=(point Mod 2*2-1)*(ROAD+15+point*7 Mod 12) : yaw#=CircuitYaw(point)
		tree=CreateCone() : ScaleEntity tree,2,4,2 : Tint tree,$2E6B38
		PositionEntity tree,CircuitX(point)+aside*Cos(yaw),4,CircuitZ(point)+aside*Sin(yaw)
		PhysicsBodyFit CreatePhysicsBody(world,tree,PHYSICS_STATIC),PHYSICS_CONE
	Next
End Function
