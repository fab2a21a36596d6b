# shellcheck shell=bash disable=SC2154
# The parts of benchmarks/run that time tables, which sources this file.

results=$target/results.tsv

# chosen PART...: prints those that PARTS lists, or all if it is not set
chosen() {
  local part list=''
  for part in "$@"; do
    [[ " ${PARTS:-$part} " != *" $part "* ]] || list+=" $part"
  done
  echo "$list"
}

# use DATA ROWS: sets $data_options, and writes the source files unless an earlier run did
use() {
  local folder=$target/sources/$1-$2 generator=tables.SourceFiles
  echo "# $1, $2 rows"
  data_options=("-Dtables.data=$1" "-Dtables.rows=$2" "-Dtables.source=$folder"
    "-Dtables.results=$results" "-Dtables.kept=$target/tables/$1-$2")
  [[ ! -d $folder ]] || return 0
  [[ ! $1 =~ ^(events|large|keys)$ ]] || generator=imports.InputFiles
  rm -rf "$folder.partial"
  java -Xmx2g -XX:+UseParallelGC "-Dharness.home=$home" "${data_options[@]}" "-Dtables.source=$folder.partial" \
    -cp "$target/classes:$(libraries 'tpch|guava|jackson'):$(<"$root/hiverunner-tests/hive4/target/run.classpath")" \
    "io.hiveojai.benchmarks.$generator"
  mv "$folder.partial" "$folder"
}

# tables VERSION
tables() {
  local data rows parts
  parts=$(chosen load scan find upsert rescan small)
  [[ -n $parts ]] || return 0
  for rows in ${ROWS:-2000000 20000000}; do
    for data in ${DATA:-lineitem nested}; do
      use "$data" "$rows"
      compare "$1" "$data" "$rows" "$parts"
    done
  done
}

# compare VERSION DATA ROWS PARTS
compare() {
  local engine=tez peers='' peer_path='' peer jar

  for peer in ${PEERS-paimon hbase}; do
    check peer "paimon hbase" "$peer"
    [[ $1 == hive3 && $4 == *load* ]] || continue
    case $peer in
      # The connector's writes are lost on Tez.
      paimon) engine=mr ;;
      hbase) [[ $2 == lineitem && $3 -le 2000000 ]] || continue ;;
    esac
    peers+=" $peer"
    peer_path+=:$(peer_libraries "$peer")
  done
  engine=${ENGINE:-$engine}

  for jar in "${jars[@]}"; do
    run "$1" tables.TableQueries "$jar" "${data_options[@]}" "-Dtables.parts=$4" "-Dtables.peers=$peers"
    # The peers are on Hive's class path either way, so they are timed once.
    peers='' peer_path=''
  done
}

# events VERSION
events() {
  local rows jar parts
  for rows in ${ROWS:-2000000 20000000}; do
    parts=$(chosen import size scan all find index)
    for jar in "${jars[@]}"; do
      [[ -n ${parts// /} ]] || continue
      use events "$rows"
      run "$1" imports.EventQueries "$jar" "${data_options[@]}" "-Dtables.parts=$parts"
      # The command does not use Hive's copy of the JAR, so these parts run once.
      parts=${parts/import/}
      parts=${parts/size/}
    done
  done
}

import() {
  local duckdb
  if [[ -n $(chosen large) ]]; then
    duckdb=$(peer_libraries duckdb)
    use large "${RECORDS:-100000}"
    run hive4 imports.LargeImport "${jars[0]}" "${data_options[@]}" "-Dduckdb.classpath=$target/classes:$duckdb"
  fi
  if [[ -n $(chosen keys) ]]; then
    use keys "${KEYS:-10000000}"
    run hive4 imports.CostPerKey "${jars[0]}" "${data_options[@]}"
  fi
}

# peer_libraries PROFILE: a class path of peers/pom.xml
peer_libraries() {
  local pom=$root/benchmarks/peers/pom.xml file=$target/$1.classpath
  [[ $file -nt $pom ]] || mvn -B -q -Dquick -f "$pom" "-P$1" -DincludeScope=runtime \
    "-Dmdep.outputFile=$file" -Dmdep.regenerateFile dependency:build-classpath >&2
  cat "$file"
}

changes() {
  local data rows jar parts
  parts=$(chosen update delete merge1 merge10)
  [[ -n $parts ]] || return 0
  # The metastore creates an ACID table only for a client that says it can use one.
  local acid=(-Dhive.support.concurrency=true -Dhive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager
    "-Dhive.metastore.client.capabilities=EXTREAD,EXTWRITE,HIVEBUCKET2,HIVEFULLACIDREAD,HIVEFULLACIDWRITE,HIVEMANAGESTATS")
  unpack_metastore_schema
  for rows in ${ROWS:-2000000}; do
    for data in ${DATA:-lineitem}; do
      use "$data" "$rows"
      for jar in "${jars[@]}"; do
        run hive4 tables.TableChanges "$jar" "${data_options[@]}" "-Dtables.parts=$parts" \
          "-Dtables.metastore.schema=$(find "$target/metastore" -name '*.sql')" "${acid[@]}"
      done
    done
  done
}

# Hive 4 has the DDL of its transaction tables in no JAR, only in the metastore's distribution.
unpack_metastore_schema() {
  [[ -d $target/metastore ]] || mvn -B -q -Dquick -pl benchmarks dependency:unpack@metastore-schema
}

# on_server STORE VERSION CLASS LIBRARIES [JVM OPTION...]
on_server() {
  local jar
  use lineitem "${ROWS:-2000000}"
  for jar in "${jars[@]}"; do
    peer_path=:$root/stores/$1/target/hive-ojai-$1.jar:$4 run "$2" "tables.$3" "$jar" "${data_options[@]}" \
      "-Dtables.results=$target/$1.tsv" "-Dtables.kept=$home/tables" "${@:5}"
  done
}

hbase() {
  HIVE_OJAI_JAVA_OPTS="-Xmx1g ${HIVE_OJAI_JAVA_OPTS:-}" engine=mr on_server hbase hive3 HBaseTimes \
    "$(peer_libraries hbase)" "-Dtables.parts=$(chosen load import)" "-Dtables.peers=${PEERS-hbase}"
}

mongodb() {
  on_server mongodb hive4 MongoTimes "$(libraries /org/mongodb/)"
}

s3() {
  on_server s3 hive4 S3Times ''
}

chart() {
  java -cp "$target/classes" io.hiveojai.benchmarks.report.Chart "$results" "$root/docs/tables.svg"
}

# summary LINES: prints the results that follow so many lines of the file
summary() {
  [[ ! -f $results ]] || java -Dfile.encoding=UTF-8 -cp "$target/classes" io.hiveojai.benchmarks.report.Summary "$results" "$1"
}
