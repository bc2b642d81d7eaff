# shellcheck shell=sh
# How Java is started, for bin/keyhit and for the launcher of a checkout. They set libexec to this folder.
: "${libexec:?}"

fail() {
  echo "error: $1" >&2
  exit 3
}

least_java=25
java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") ||
  fail "Keyhit needs Java $least_java or later. Put java on the PATH, or set JAVA_HOME."

# Every release answers -fullversion without starting a JVM, as in: openjdk full version "17.0.9+9"
java_version=$("$java" -fullversion 2>&1) || true
java_version=${java_version##*full version \"}
java_version=${java_version#1.}
java_version=${java_version%%[!0-9]*}
[ "${java_version:-$least_java}" -ge "$least_java" ] ||
  fail "Keyhit needs Java $least_java or later, and $java is Java $java_version. Install a newer one, and set JAVA_HOME to its folder."

# Java decodes arguments and file names by the locale. Under an ASCII one, or one that is named but not
# installed, it would lose all other letters. So only a locale that names another charset is left alone.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
  *.[Uu][Tt][Ff]*) export LC_ALL=C.UTF-8 ;;
  *.*) ;;
  *) export LC_ALL=C.UTF-8 ;;
esac

# archive_classes JAR CLASS_LIST ARCHIVE
# Such an archive halves the time to start. What only the JDK that made the list understands is left out.
# Making it takes over 200 MB, and a container that runs out of memory may be killed whole, so a small one gets none.
archive_classes() {
  heap=$("$java" "@$libexec/jvm.args" -XX:+PrintFlagsFinal -version 2>&1 | sed -n 's/.* MaxHeapSize *= *\([0-9]*\).*/\1/p')
  [ "${heap:-0}" -ge $((256 * 1024 * 1024)) ] || return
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
