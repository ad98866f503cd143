#compdef entail
# Completion for zsh. The program itself lists its commands and options.
local -a known
known=(${(f)"$(${~words[1]} help --words -- ${${words[2,CURRENT-1]}:#-*} 2>/dev/null)"})
if [[ $PREFIX == -* ]]; then
    compadd -- ${(M)known:#-*}
else
    compadd -- ${known:#-*} || _files
fi
