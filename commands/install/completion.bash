# Completion for tumble.
_tumble() {
    local word=${COMP_WORDS[COMP_CWORD]} words='' files='' IFS=$' \n'
    local run_options='--record --replay --watch --no-hints --headless --frames --keys --screenshot'
    case $COMP_CWORD:${COMP_WORDS[1]} in
    1:*) words='run check replay pack edit examples lsp help --help --version' files='!*.[bB][bB]' ;;
    2:run | 2:check | 2:pack) files='!*.[bB][bB]' ;;
    2:examples) words=$(tumble examples | sed -n 's/^  \([^ ]*\) .*/\1/p') ;;
    *:examples) words="--copy $run_options" ;;
    *:help) words=$(tumble help '' | sed 's/[^A-Za-z0-9_].*//') ;;
    *:edit) [[ $word == -* ]] && words='--2d --3d --frame --screenshot' ;;
    *:replay) [[ $word == -* ]] && words='--verify --info --dump --events --body --gif --screenshot --web --frame --to --draw' ;;
    *:pack) [[ $word == -* ]] && words='--windows --linux --web --output --add --icon' ;;
    *) [[ $word == -* ]] && words=$run_options ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word"; [[ $files ]] && compgen -f -o plusdirs -X "$files" -- "$word")
    return 0
}
complete -o default -o filenames -F _tumble tumble
