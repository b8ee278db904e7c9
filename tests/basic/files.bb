; Files and folders.
CreateDir "Saves"
file = WriteFile("saves\Game.dat")
WriteByte file, -1
WriteShort file, -2
WriteInt file, -3
WriteFloat file, 1.5
WriteString file, "hi"
WriteLine file, "a" + Chr(13) + "b"
WriteByte file, Asc("z")
CloseFile file
Print FileType("SAVES/game.dat") + " " + FileType("saves") + " " + FileType("none") + " " + FileSize("saves/game.dat") ;> 1 2 0 23

file = ReadFile("saves/GAME.DAT")
Print ReadByte(file) + " " + ReadShort(file) + " " + ReadInt(file) + " " + ReadFloat(file) ;> 255 65534 -3 1.5
Print ReadString(file) + " " + ReadLine(file) + " " + Eof(file) + " " + ReadAvail(file) ;> hi ab 0 1
Print ReadLine(file) + " " + Eof(file) ;> z 1
Print ReadInt(file) + " " + ReadFloat(file) + "[" + ReadString(file) + ReadLine(file) + "]" ;> 0 0.0[]

; The bytes themselves: a string's length first, and CR LF after a line.
bank = CreateBank(20)
SeekFile file, 11
Print ReadBytes(bank, file, 0, 20) + " " + Hex(PeekInt(bank, 0)) + " " + Hex(PeekShort(bank, 9)) ;> 12 00000002 00000A0D
CloseFile file

file = OpenFile("saves/game.dat")
Print ReadByte(file) ;> 255
Print WriteBytes(bank, file, 0, 2) + " " + ReadInt(file) + " " + FilePos(file) ;> 2 -3 7
SeekFile file, 1
Print ReadShort(file) ;> 2
CloseFile file

Print ReadFile("none") + " " + OpenFile("none") + " " + WriteFile("none/none") + " " + ReadFile("saves") + " " + ReadDir("none") ;> 0 0 0 0 0

ChangeDir "SAVES"
Print Right(CurrentDir(), 7) ;> /Saves/
CopyFile "game.dat", "a copy.dat"
CopyFile "a copy.dat", "A COPY.DAT"
CloseFile WriteFile("game.dat")
Print FileSize("a copy.dat") + " " + FileSize("game.dat") ;> 23 0
folder = ReadDir(CurrentDir())
For i = 1 To 5
	names$ = names + NextFile(folder) + "|"
Next
CloseDir folder
Print names ;> .|..|a copy.dat|Game.dat||
DeleteFile "game.dat"
DeleteFile "game.dat"
DeleteFile "a copy.dat"
ChangeDir ".."
DeleteDir "saves"
Print FileType("saves") ;> 0
