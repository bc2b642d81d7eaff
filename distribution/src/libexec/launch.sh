# shellcheck shell=sh
# How Java is started, for bin/keyhit and for the launcher of a checkout. They set libexec to this folder.
: "${libexec:?}"

fail() {
  echo "error: $1" >&2
  exit 3
}

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") ||
  fail "Keyhit needs Java 17 or later. Put java on the PATH, or set JAVA_HOME."

# Java decodes arguments and file names by the locale. Under an ASCII one, or one that is named but not
# installed, it would lose all other letters. So only a locale that names another charset is left alone.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
  *.[Uu][Tt][Ff]*) export LC_ALL=C.UTF-8 ;;
  *.*) ;;
  *) export LC_ALL=C.UTF-8 ;;
esac

# archive_classes JAR CLASS_LIST ARCHIVE
# Such an archive halves the time to start. What only the JDK that made the list understands is left out.
archive_classes() {
  sed '/^@cp /d; s/ id: [0-9]*$//' "$2" |
    "$java" "@$libexec/jvm.args" -Xshare:dump -XX:SharedClassListFile=/dev/stdin -XX:SharedArchiveFile="$3" -cp "$1"
}

# launch JAR ARCHIVE [ARGUMENT]...
# Without an archive, or with one that does not fit the JDK or the jars, Keyhit only starts more slowly.
launch() {
  jar=$1
  archive=$2
  shift 2
  set -- -jar "$jar" "$@"
  if [ -s "$archive" ]; then set -- -XX:SharedArchiveFile="$archive" "$@"; fi
  if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then set -- -Dkeyhit.terminal=true "$@"; fi
  exec "$java" "@$libexec/jvm.args" "$@"
}
