; One job of scene.sh. The command line is its name, a space, and how many things it is to handle.
job$=Left(CommandLine(),Instr(CommandLine()," ")-1)
count=Mid(CommandLine(),Len(job)+2)
side=Sqr(count)
Graphics3D 320,240,0,2
camera=CreateCamera() : PositionEntity camera,side/2,side,-side/2 : RotateEntity camera,45,0,0
CameraRange camera,1,4*side
CreateLight

Select job
Case "entities","blended"
	cube=CreateCube() : ScaleMesh cube,.3,.3,.3
	If job="blended" Then EntityAlpha cube,.5
	For i=1 To count : PositionEntity CopyEntity(cube),i Mod side,0,i/side : Next
	For frame=1 To 10 : RenderWorld : Next
Case "children"
	top=CreatePivot()
	For i=1 To count : CreatePivot top : Next
	For frame=1 To 10
		For i=1 To CountChildren(top) : MoveEntity GetChild(top,i),0,1,0 : Next
	Next
	While CountChildren(top) : FreeEntity GetChild(top,1) : Wend
Case "chain"
	; Each link is turned, in a program that uses physics.
	CreatePhysicsBody CreatePhysicsWorld(),CreatePivot()
	top=CreatePivot() : link=top
	For i=1 To count : link=CreatePivot(link) : Next
	For frame=1 To 10
		link=top
		While link : TurnEntity link,0,1,0 : link=GetChild(link,1) : Wend
		RenderWorld
	Next
Case "collisions"
	Collisions 1,1,1,2
	top=CreatePivot()
	For i=1 To count
		ball=CreatePivot(top) : PositionEntity ball,3*(i Mod side),0,3*(i/side) : EntityType ball,1
	Next
	For frame=1 To 3
		For i=1 To count : MoveEntity GetChild(top,i),Rnd(-.5,.5),0,Rnd(-.5,.5) : Next
		UpdateWorld
	Next
Case "triangles"
	mesh=CreateMesh() : surface=CreateSurface(mesh)
	For i=0 To count/2+side : AddVertex surface,i Mod side,Rnd(1),i/side : Next
	For i=0 To count/2-1
		If i Mod side<side-1 Then AddTriangle surface,i,i+side,i+side+1 : AddTriangle surface,i,i+side+1,i+1
	Next
	UpdateNormals mesh : EntityPickMode mesh,2
	For i=1 To count/10 : LinePick Rnd(side),2,Rnd(side/2),0,-3,0 : Next
	RenderWorld
Case "model"
	file=WriteFile("grid.obj")
	For i=0 To count/2+side+1 : WriteLine file,"v "+(i Mod side)+" "+Rand(3)+" "+(i/side) : Next
	For i=1 To count/2 : WriteLine file,"f "+i+" "+(i+1)+" "+(i+side+1)+" "+(i+side) : Next
	CloseFile file
	If Not LoadMesh("grid.obj") Then RuntimeError "The model did not load"
	DeleteFile "grid.obj"
Default
	RuntimeError "There is no job "+job
End Select
