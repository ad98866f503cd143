# Completion for bash. The program itself lists its commands and options.
_entail()
{
    local typed=${COMP_WORDS[COMP_CWORD]} word before=()
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == -* ]] || before+=("$word")
    done
    COMPREPLY=()
    while read -r word; do
        if [[ $word == "$typed"* && ($word != -* || $typed == -*) ]]; then
            COMPREPLY+=("$word")
        fi
    done < <("${1/#\~/$HOME}" help --words -- "${before[@]}" 2>/dev/null)
}
complete -o default -F _entail entail
