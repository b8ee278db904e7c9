; So many frames of 50 copies of a model, all in view and with shadows. See animation.sh.
Graphics3D 640,480,0,2
PositionEntity CreateCamera(),0,5,-14
sun=CreateLight() : RotateEntity sun,50,-30,0 : LightShadows sun,True
model=LoadAnimMesh(Mid(CommandLine(),Instr(CommandLine()," ")+1))
walk=ExtractAnimSeq(model,130,170)
For i=0 To 49
	copy=CopyEntity(model)
	PositionEntity copy,i Mod 10-5,0,i/10
	Animate copy,1,0.7+i/100.0,walk
Next
FreeEntity model
For frame=1 To Int(CommandLine())
	UpdateWorld
	RenderWorld
Next
