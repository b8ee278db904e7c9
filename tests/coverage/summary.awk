# Reads an lcov trace. Prints the totals and the worst files, writes what was missed to the file `listing`, and fails if
# under `floor` percent of the lines ran. Paths are shown from `root`.
BEGIN { FS = "[:,]" }

function percent(ran, all) { return all ? 100 * ran / all : 0 }

function end_range() {
    if (first_missed)
        ranges = ranges " " first_missed (last_missed > first_missed ? "-" last_missed : "")
    first_missed = 0
}

$1 == "SF" {
    file = substr($0, length("SF:" root) + 1)
    lines = missed = 0
    ranges = ""
    split("", calls)
}

# A static function has its file's name before its own, and may come once for each file that includes it.
$1 == "FNDA" { calls[$NF] += $2 }

$1 == "DA" {
    lines++
    if ($3 > 0) {
        end_range()
    } else {
        missed++
        last_missed = $2
        if (!first_missed)
            first_missed = $2
    }
}

$1 == "end_of_record" {
    end_range()
    part = file
    sub(/\/[^\/]*$/, "", part)
    if (split(part, folders, "/") > 2)
        part = folders[1] "/" folders[2]
    part_lines[part] += lines
    part_missed[part] += missed
    all_lines += lines
    all_missed += missed
    if (!missed)
        next
    file_row[file] = sprintf("%5d missed %5.1f%%  %s", missed, percent(lines - missed, lines), file)
    print file ": lines" ranges > listing
    for (name in calls)
        if (!calls[name])
            print "    never called: " name > listing
}

END {
    for (part in part_lines)
        printf "%5.1f%% of %5d lines  %s\n", percent(part_lines[part] - part_missed[part], part_lines[part]),
            part_lines[part], part | "sort -k5"
    close("sort -k5")
    print "\nThe files with most lines missed; " listing " has them all:"
    for (file in file_row)
        print file_row[file] | "sort -rn | sed -n 1,15p"
    close("sort -rn | sed -n 1,15p")
    total = percent(all_lines - all_missed, all_lines)
    printf "\nThe tests ran %d of %d lines: %.1f%%. The floor is %d%%.\n", all_lines - all_missed, all_lines, total, floor
    exit total < floor
}
