package io.hiveojai.benchmarks;

import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** The time that a SerDe takes for one row. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(SerDeBenchmark.ROWS)
@Fork(1)
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls setUp.
public class SerDeBenchmark {
  static final int ROWS = 1000;

  @Param public RowShape shape;
  @Param public JsonSerDes serde;

  private final Text[] lines = new Text[ROWS];
  private final Object[] rows = new Object[ROWS];
  private AbstractSerDe timed;
  private ObjectInspector rowInspector;
  private Consumers.Consumer all;
  private Consumers.Consumer two;

  @Setup
  public void setUp() throws ReflectiveOperationException, SerDeException {
    List<RowShape.Field> fields = shape.fields();
    timed = open(serde, fields);
    StructObjectInspector inspector = (StructObjectInspector) timed.getObjectInspector();
    List<? extends StructField> columns = inspector.getAllStructFieldRefs();
    all = Consumers.of(inspector, columns);
    two = Consumers.of(inspector, List.of(columns.get(1), columns.get(6)));
    // Every SerDe writes the same Writables, as Hive's operators would hand them over.
    AbstractSerDe source = open(JsonSerDes.OURS, fields);
    ObjectInspectorCopyOption writable = ObjectInspectorCopyOption.WRITABLE;
    rowInspector =
        ObjectInspectorUtils.getStandardObjectInspector(source.getObjectInspector(), writable);
    Random random = new Random(1);
    for (int i = 0; i < ROWS; i++) {
      lines[i] = new Text(shape.row(fields, random));
      rows[i] =
          ObjectInspectorUtils.copyToStandardObject(
              source.deserialize(lines[i]), source.getObjectInspector(), writable);
    }
  }

  @Benchmark
  public void deserializeAll(Blackhole sink) throws SerDeException {
    for (Text line : lines) {
      all.take(timed.deserialize(line), sink);
    }
  }

  @Benchmark
  public void deserializeTwo(Blackhole sink) throws SerDeException {
    for (Text line : lines) {
      two.take(timed.deserialize(line), sink);
    }
  }

  @Benchmark
  public void serialize(Blackhole sink) throws SerDeException {
    for (Object row : rows) {
      sink.consume(timed.serialize(row, rowInspector));
    }
  }

  private static AbstractSerDe open(JsonSerDes which, List<RowShape.Field> fields)
      throws ReflectiveOperationException, SerDeException {
    Properties table = new Properties();
    table.setProperty(
        "columns", fields.stream().map(RowShape.Field::name).collect(Collectors.joining(",")));
    table.setProperty(
        "columns.types",
        fields.stream().map(RowShape.Field::type).collect(Collectors.joining(":")));
    AbstractSerDe serde =
        Class.forName(which.className)
            .asSubclass(AbstractSerDe.class)
            .getConstructor()
            .newInstance();
    serde.initialize(new Configuration(false), table, null);
    return serde;
  }
}
