; A flag, a hammock and a jelly. Left and Right change the wind, Space drops a ball, and J throws the jelly.
Graphics3D 960,600,0,2
AppTitle "Tumble: a flag and a jelly"
world=CreatePhysicsWorld()
Include "parts/outdoors.bb"
PositionEntity camera,0,3.2,-7.5
RotateEntity camera,12,0,0
Block world,PHYSICS_STATIC, 0,-0.5,0, 400,1,400, $73AA5A

stripes=CreateTexture(64,64)
SetBuffer TextureBuffer(stripes)
ClsColor 30,90,190 : Cls
Color 250,210,60 : Rect 0,26,64,12 : Rect 18,0,9,64
SetBuffer BackBuffer()

; Any mesh can be cloth. This one is upright, and its left edge is pinned beside the pole.
Block world,PHYSICS_STATIC, -3.56,2.2,1, 0.08,4.4,0.08, $DDDDDD
cloth=Grid(24,16,2.4,1.5)
PositionEntity cloth,-3.5,4.3,1
EntityTexture cloth,stripes
flag=CreatePhysicsCloth(world,cloth,0.5)
For row=0 To 16
	PinPhysicsSoft flag,FindPhysicsParticle(flag,-3.5,4.3-row*1.5/16,1)
Next

hammock=CreatePhysicsSheet(world, 2.6,1.4,1, 3,3, 24,24, 10)
Tint PhysicsSoftEntity(hammock),$E8DCC0
For i=0 To 3
	x#=1.1+3*(i Mod 2) : z#=-0.5+3*(i/2)
	Block world,PHYSICS_STATIC, x,0.68,z, 0.1,1.36,0.1, $8C6440
	PinPhysicsSoft hammock,FindPhysicsParticle(hammock,x,1.4,z)
Next

blob=CreateSphere(10)
ScaleEntity blob,0.7,0.7,0.7
PositionEntity blob,-0.8,3,-1
Tint blob,$F0466E
EntityShininess blob,0.8
jelly=CreatePhysicsSoftBody(world,blob,40)
PhysicsSoftStiffness jelly,0.7,0.3

wind#=8
Color 16,32,64
While Not KeyHit(1)
	wind=Clamp(wind+(KeyDown(205)-KeyDown(203))*0.1,-15,15)
	PhysicsWorldWind world,wind,0,0
	If KeyHit(57) Then Ball world,2.6+Rnd(-0.5,0.5),4,1+Rnd(-0.5,0.5),0.7,$EBBE50
	If KeyHit(36) Then PhysicsSoftVelocity jelly,2.6-EntityX(blob),7,1-EntityZ(blob)
	StepPhysics world
	RenderWorld
	Text 10,10,"Left / Right: wind "+Int(wind)+" m/s    Space: drop a ball    J: throw the jelly    Esc: quit"
	Flip
Wend

; A mesh of cells that hangs down and to the right of its origin.
Function Grid(columns,rows,width#,height#)
	mesh=CreateMesh()
	surface=CreateSurface(mesh)
	For row=0 To rows
		For column=0 To columns
			u#=Float(column)/columns : v#=Float(row)/rows
			corner=AddVertex(surface,u*width,-v*height,0,u,v)
			If row>0 And column>0
				AddTriangle surface,corner-columns-2,corner-columns-1,corner
				AddTriangle surface,corner-columns-2,corner,corner-1
			EndIf
		Next
	Next
	UpdateNormals mesh
	Return mesh
End Function
