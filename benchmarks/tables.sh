# shellcheck shell=bash disable=SC2154
# The parts of benchmarks/run that time tables, which sources this file.

results=$target/tables.tsv

# tables VERSION
tables() {
  local data rows
  for rows in ${ROWS:-2000000 20000000}; do
    for data in ${DATA:-lineitem nested}; do
      echo "# $data, $rows rows"
      generate "$data" "$rows"
      compare "$1" "$data" "$rows"
    done
  done
}

# generate DATA ROWS: writes the source files, unless an earlier run did
generate() {
  local folder=$target/sources/$1-$2
  [[ ! -d $folder ]] || return 0
  rm -rf "$folder.partial"
  java -Xmx2g -XX:+UseParallelGC "-Dharness.home=$home" "-Dtables.data=$1" "-Dtables.rows=$2" "-Dtables.source=$folder.partial" \
    -cp "$target/classes:$(libraries 'tpch|guava'):$(<"$root/hiverunner-tests/hive4/target/run.classpath")" \
    io.hiveojai.benchmarks.tables.SourceFiles
  mv "$folder.partial" "$folder"
}

# compare VERSION DATA ROWS
compare() {
  local parts=${PARTS:-load scan find upsert rescan small} engine=tez peers='' jars='' peer
  local options=("-Dtables.data=$2" "-Dtables.rows=$3" "-Dtables.results=$results"
    "-Dtables.source=$target/sources/$2-$3" "-Dtables.kept=$target/tables/$2-$3")

  for peer in ${PEERS-paimon hbase}; do
    [[ $1 == hive3 && $parts == *load* ]] || continue
    case $peer in
      # The connector's writes are lost on Tez.
      paimon) engine=mr ;;
      hbase) [[ $2 == lineitem && $3 -le 2000000 ]] || continue ;;
      *) echo "Cannot time '$peer'. Use paimon or hbase." >&2 && exit 2 ;;
    esac
    peers+=" $peer"
    jars+=:$(peer_libraries "$peer")
  done
  engine=${ENGINE:-$engine}

  if [[ ${JARS:-auxlib} == *auxlib* ]]; then
    peer_path=$jars run "$1" tables.TableQueries auxlib "${options[@]}" "-Dtables.parts=$parts" "-Dtables.peers=$peers"
  fi
  parts=${parts/load/}
  parts=${parts/upsert/}
  if [[ ${JARS:-add-jar} == *add-jar* && -n ${parts// /} ]]; then
    run "$1" tables.TableQueries add-jar "${options[@]}" "-Dtables.parts=$parts"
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
  local data rows
  # The metastore creates an ACID table only for a client that says it can use one.
  local acid=(-Dhive.support.concurrency=true -Dhive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager
    "-Dhive.metastore.client.capabilities=EXTREAD,EXTWRITE,HIVEBUCKET2,HIVEFULLACIDREAD,HIVEFULLACIDWRITE,HIVEMANAGESTATS")
  unpack_metastore_schema
  for rows in ${ROWS:-2000000}; do
    for data in ${DATA:-lineitem}; do
      echo "# $data, $rows rows"
      generate "$data" "$rows"
      run hive4 tables.TableChanges auxlib "-Dtables.data=$data" "-Dtables.rows=$rows" \
        "-Dtables.source=$target/sources/$data-$rows" "-Dtables.results=$target/changes.tsv" \
        "-Dtables.metastore.schema=$(find "$target/metastore" -name '*.sql')" "${acid[@]}"
    done
  done
}

# Hive 4 has the DDL of its transaction tables in no JAR, only in the metastore's distribution.
unpack_metastore_schema() {
  [[ -d $target/metastore ]] || mvn -B -q -Dquick -pl benchmarks dependency:unpack@metastore-schema
}

# on_server STORE VERSION CLASS LIBRARIES [JVM OPTION...]
on_server() {
  local rows=${ROWS:-2000000} jar
  generate lineitem "$rows"
  for jar in ${JARS:-auxlib add-jar}; do
    peer_path=:$root/stores/$1/target/hive-ojai-$1.jar:$4 run "$2" "tables.$3" "$jar" -Dtables.data=lineitem "-Dtables.rows=$rows" \
      "-Dtables.source=$target/sources/lineitem-$rows" "-Dtables.results=$target/$1.tsv" "-Dtables.kept=$home/tables" "${@:5}"
  done
}

hbase() {
  engine=mr on_server hbase hive3 HBaseTimes "$(peer_libraries hbase)" "-Dtables.parts=${PARTS:-load import}" "-Dtables.peers=${PEERS-hbase}"
}

mongodb() {
  on_server mongodb hive4 MongoTimes "$(libraries /org/mongodb/)"
}

chart() {
  java -cp "$target/classes" io.hiveojai.benchmarks.tables.Chart "$results" "$root/docs/tables.svg"
}
