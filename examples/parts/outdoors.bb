; A camera, a sun that casts shadows, and quick ways to make a coloured block or ball. The 3D examples include this.
camera=CreateCamera()
CameraRange camera,0.1,600
CameraZoom camera,1.3
CameraClsColor camera,150,195,235
sun=CreateLight()
RotateEntity sun,50,-35,0
LightColor sun,180,175,160
LightShadows sun,True
AmbientLight 110,115,125

Function Tint(entity,rgb)
	EntityColor entity,rgb Shr 16,rgb Shr 8 And 255,rgb And 255
End Function

; Returns the body. Its entity is PhysicsBodyEntity(body).
Function Block(world,kind,x#,y#,z#,width#,height#,depth#,rgb)
	entity=CreateCube()
	ScaleMesh entity,width/2,height/2,depth/2
	PositionEntity entity,x,y,z
	Tint entity,rgb
	body=CreatePhysicsBody(world,entity,kind)
	PhysicsBodyFit body
	Return body
End Function

Function Ball(world,x#,y#,z#,diameter#,rgb)
	entity=CreateSphere(16)
	ScaleEntity entity,diameter/2,diameter/2,diameter/2
	PositionEntity entity,x,y,z
	Tint entity,rgb
	body=CreatePhysicsBody(world,entity)
	PhysicsBodyFit body,PHYSICS_SPHERE
	Return body
End Function
