; The string commands.
s$ = "Tumble"
Print Left(s, 3) + " " + Right(s, 3) + " " + Mid(s, 2, 3) + " " + Mid(s, 3) ;> Tum ble umb mble
Print Left(s, 99) + " " + Right(s, 99) + " " + Mid(s, 5, 99) + " " + Mid(s, 5, -7) ;> Tumble Tumble le le
Print "[" + Mid(s, 7) + Mid(s, 2147483647, 2147483647) + Left(s, 0) + Right("", 1) + "]" ;> []
Print Instr("banana", "an") + " " + Instr("banana", "an", 3) + " " + Instr("banana", "AN") + " " + Instr("a", "a", 9) ;> 2 4 0 0
Print Asc("") + " " + Asc("AB") + " " + Asc(Chr(200)) + " " + Chr(256 + 66) ;> -1 65 200 B
Print Hex(48879) + " " + Hex(-1) ;> 0000BEEF FFFFFFFF
Print Bin(5) ;> 00000000000000000000000000000101
Print "[" + Trim(Chr(9) + " a b" + Chr(13) + Chr(0)) + "][" + Trim("  ") + "]" ;> [a b][]
Print "[" + LSet("ab", 4) + "][" + RSet("ab", 4) + "][" + LSet(s, 2) + "][" + RSet(s, 2) + "]" ;> [ab  ][  ab][Tu][le]
Print Replace("aaa", "a", "aa") + " " + Replace("aabb", "ab", "") + " " + Replace(s, "", "x") ;> aaaaaa ab Tumble
Print Upper(s + "é1") + " " + Lower(s) ;> TUMBLEé1 tumble
Print String("ab", 3) + "[" + String("ab", -1) + "] " + Len(String("ab", 1000)) ;> ababab[] 2000
SetEnv "TUMBLE_TEST", "set"
Print GetEnv("TUMBLE_TEST") + "[" + GetEnv("TUMBLE_UNSET") + "]" ;> set[]
Print Len(CurrentDate()) + Mid(CurrentDate(), 3, 1) + Len(CurrentTime()) + Mid(CurrentTime(), 6, 1) ;> 11 8:
