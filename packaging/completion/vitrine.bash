# shellcheck shell=bash
# Completion for vitrine and vitrine-console. The words come from `vitrine complete`.
_vitrine() {
    # shellcheck disable=SC2034  # _init_completion sets them all
    local cur prev words cword word settled
    _init_completion -n =: || return
    local program=${words[0]%-console}
    # Bash replaces only what follows an equals sign.
    settled=${cur%"${cur##*=}"}
    cur=${cur#"$settled"}
    while IFS=$'\t' read -r word _; do
        case $word in
        :files) _filedir ;;
        :folders) _filedir -d ;;
        *) COMPREPLY+=("${word#"$settled"}") ;;
        esac
    done < <(printf '%s\n' "${words[@]:0:cword}" "$settled$cur" | "${program/#\~/$HOME}" complete 2>/dev/null)
    if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace; fi
}
complete -F _vitrine vitrine vitrine-console
