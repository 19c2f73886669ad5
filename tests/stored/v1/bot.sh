# Plays its first legal action, and reports an error in every game whose seed is a multiple of 3.
while read -r line; do
    case $line in
    *'"type":"hello"'*) echo '{"protocol": 1, "version": "1"}' ;;
    *'"type":"start"'*)
        seed=${line#*'"seed":'}
        seed=${seed%%[!0-9]*}
        echo '{}'
        ;;
    *'"type":"act"'*)
        legal=${line#*'"legal":["'}
        if [ $((seed % 3)) = 0 ]; then
            echo '{"error": "no idea"}'
        else
            echo "{\"action\": \"${legal%%\"*}\"}"
        fi
        ;;
    *) echo '{}' ;;
    esac
done
