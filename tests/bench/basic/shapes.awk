# awk -v shape=NAME -v n=N -f shapes.awk: a program that has N of something, and prints N. With no shape, their names.

# The text that many times, with the count for each @.
function lines(count, text,    i, k, parts, part_count) {
    part_count = split(text, parts, "@")
    for (i = 1; i <= count; i++) {
        for (k = 1; k < part_count; k++)
            printf "%s%d", parts[k], i
        print parts[part_count]
    }
}

function is(name) {
    if (!shape)
        print name
    return shape == name
}

BEGIN {
    # N lines of source.
    if (is("statements")) lines(n, "If x# < @ And Sin(x) < 2 Then total = total + 1 Else x = x * 2")
    if (is("variables")) lines(n, "v@ = 1 : total = total + v@")
    if (is("globals")) lines(n, "Global g@ = 1 : Const C@ = 1 : total = total + g@ * C@")
    if (is("misspellings")) lines(n, "set@ = 1 : total = total + set@ + sat@")
    if (is("arrays")) lines(n, "Dim a@(1, 1) : a@(1, 1) = 1 : total = total + a@(1, 1)")
    if (is("functions")) lines(n / 4, "total = total + F@(1)\nFunction F@(a, b = 3)\nReturn a + b\nEnd Function")
    if (is("types")) lines(n / 4, "Type T@\nField a, b$\nEnd Type\np@.T@ = New T@ : p@\\a = 4 : total = total + p@\\a")
    if (is("fields")) { print "Type T"; lines(n / 2, "Field f@"); print "End Type : p.T = New T"
                        lines(n / 2, "p\\f@ = 2 : total = total + p\\f@") }
    if (is("labels")) lines(n / 2, "Goto l@ : End\n.l@ : total = total + 2")
    if (is("cases")) { print "Select " n; lines(n, "Case @ : total = @"); print "End Select" }
    if (is("branches")) { print "If x"; lines(n, "ElseIf x + " n " = @ : total = @"); print "EndIf" }
    if (is("strings")) { lines(n, "s$ = s + \"piece @\" + Chr(10)"); print "total = Len(s) - Len(Replace(s, Chr(10), \"\"))" }
    if (is("data")) { lines(n, "Data @, @.5, \"@\""); print "For i = 1 To " n " : Read total, b#, c$ : Next" }
    if (is("warnings")) lines(n, "Stop : total = total + 1")

    # N things made while it runs.
    if (is("characters")) print "s$ = String(\"0123456789\", " n ")\n" \
        "For i = 1 To Len(s) : total = total + (Mid(s, i, 1) = \"7\") : Next"
    if (is("search")) print "s$ = String(\"a\", " 20 * n ")\n" \
        "total = (Instr(s + \"b\", Left(s, " 10 * n ") + \"b\") - 1) / 10"
    if (is("handles")) print "Type T : Field a : End Type\nFor i = 1 To " 10 * n " : h = Handle New T : Next\n" \
        "For i = 1 To h : Delete Object.T(i) : Next : total = h / 10"
    if (is("queue")) print "Type T : Field a : End Type : Dim kept.T(" n ")\n" \
        "For i = 1 To " n " : kept(i) = New T : Next\nWhile First T <> Null : Delete First T : total = total + 1 : Wend"
    if (is("recursion")) print "total = F(" 9 * n ", \"\") / 9\n" \
        "Function F(n, s$)\nIf n Then Return F(n - 1, n) + 1\nEnd Function"
    if (is("banks")) print "b = CreateBank()\n" \
        "For i = 1 To " n " : ResizeBank b, 16 * i : h = CreateBank(16) : Next : total = BankSize(b) / 16"
    if (shape)
        print "Print total"
}
