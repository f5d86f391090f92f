# Completion for vitrine and vitrine-console. The words come from `vitrine complete`.
function __vitrine_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r -- '-console$' '' $words[1] | string replace -r '^~' $HOME)
    printf '%s\n' $words "$current" | $program complete 2>/dev/null
end

for program in vitrine vitrine-console
    complete -c $program -e
    complete -c $program -f -a '(__vitrine_complete | string match -v ":*")'
    complete -c $program -F -n '__vitrine_complete | string match -q ":*"'
end
