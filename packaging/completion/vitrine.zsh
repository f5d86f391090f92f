#compdef vitrine vitrine-console
# The words come from `vitrine complete`.
local line program=${${words[1]%-console}/#\~/$HOME} result=1
local -a lines whole open
lines=(${(f)"$(print -rl -- "${(@)words[1,CURRENT-1]}" "$PREFIX" | $program complete 2>/dev/null)"})
for line in ${lines:#:*}; do
    line=${${line/$'\t'/:}%:}
    if [[ ${line%%:*} == *= ]]; then open+=($line); else whole+=($line); fi
done
_describe vitrine whole -- open -S '' && result=0
compset -P '*='
if ((${lines[(I):files]})); then _files && result=0; fi
if ((${lines[(I):folders]})); then _files -/ && result=0; fi
return result
