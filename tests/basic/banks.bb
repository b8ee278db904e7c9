; Banks are zeroed and little-endian.
bank = CreateBank(8)
Print BankSize(bank) + " " + PeekInt(bank, 4) ;> 8 0
PokeInt bank, 0, $FFFE0201
Print PeekByte(bank, 0) + " " + PeekByte(bank, 3) + " " + PeekShort(bank, 2) + " " + PeekInt(bank, 0) ;> 1 255 65534 -130559
PokeFloat bank, 4, 1
Print Hex(PeekInt(bank, 4)) + " " + PeekFloat(bank, 4) ;> 3F800000 1.0
PokeByte bank, 0, 256 + 7
PokeShort bank, 1, -1
Print Hex(PeekInt(bank, 0)) ;> FFFFFF07
CopyBank bank, 0, bank, 1, 4
Print Hex(PeekInt(bank, 0)) ;> FFFF0707
ResizeBank bank, 1
ResizeBank bank, 4
Print Hex(PeekInt(bank, 0)) ;> 00000007
FreeBank bank
Print BankSize(CreateBank()) ;> 0
