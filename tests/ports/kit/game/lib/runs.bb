Function CountRun()
	file=ReadFile("saves\runs.dat")
	If file Then runs=ReadInt(file) : CloseFile file
	file=WriteFile("saves\runs.dat")
	WriteInt file,runs+1
	CloseFile file
	Return runs+1
End Function
