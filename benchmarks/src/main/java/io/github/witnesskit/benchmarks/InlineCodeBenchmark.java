package io.github.witnesskit.benchmarks;

import io.github.witnesskit.boogie.Argument;
import io.github.witnesskit.boogie.CType;
import io.github.witnesskit.boogie.InlineCode;
import java.util.Collections;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Expands a parsed format with typed variables, and has {@code String.format} write the same. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class InlineCodeBenchmark {
  @Param({"1", "2", "4", "8", "64", "512"})
  public int arguments;

  private InlineCode code;
  private Argument[] variables;
  private String printfFormat;
  private Object[] names;

  @Setup
  public void prepare() {
    String operands = String.join(", ", Collections.nCopies(arguments - 1, "@"));
    String format = "@ := $round.bvdouble(RTN, " + operands + ");";
    code = InlineCode.of(format);
    printfFormat = format.replace("@", "%s");
    variables = new Argument[arguments];
    names = new Object[arguments];
    for (int i = 0; i < arguments; i++) {
      String name = "$f" + i;
      variables[i] = Argument.variable(name, CType.DOUBLE);
      names[i] = name;
    }
    if (!expand().equals(stringFormat())) {
      throw new IllegalStateException(expand() + " differs from " + stringFormat());
    }
  }

  @Benchmark
  public String expand() {
    return code.expand(variables);
  }

  @Benchmark
  public String stringFormat() {
    return String.format(Locale.ROOT, printfFormat, names);
  }
}
