; Writes an MD2 model and two DDS pictures into the folder that it is given. Each is a name, and ints up to a -1.
Data "a.md2",$32504449,8,8,8,52,0,3,1,1,0,2,68,68,72,84,188,188, 0, $10000,2,0
Data $3F800000,$3F800000,$3F800000,0,0,0,0,0,0,0,1,256,65536, $3F800000,$3F800000,$3F800000,0,0,0,0,0,0,0,2,512,0,-1
Data "a.dds",$20534444,124,0,3,4,0,0,0,0,0,0,0,0,0,0,0,0,0,0,32,4,$35545844,0,0,0,0,0,0,0,0,0,0,1234567,7654321,1357,2468,-1
Data "b.dds",$20534444,124,0,1,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,32,65,0,16,$F00,$F0,$F,$F000,0,0,0,0,0,1234567,-1
For i=1 To 3
	Read name$,number
	file=WriteFile(CommandLine()+"/"+name)
	While number<>-1
		WriteInt file,number
		Read number
	Wend
	CloseFile file
Next
