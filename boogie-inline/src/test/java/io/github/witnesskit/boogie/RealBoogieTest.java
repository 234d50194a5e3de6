package io.github.witnesskit.boogie;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.boogie.Argument.constant;
import static io.github.witnesskit.boogie.Argument.function;
import static io.github.witnesskit.boogie.Argument.global;
import static io.github.witnesskit.boogie.Argument.nullPointer;
import static io.github.witnesskit.boogie.Argument.text;
import static io.github.witnesskit.boogie.Argument.variable;
import static io.github.witnesskit.boogie.CType.BOOL;
import static io.github.witnesskit.boogie.CType.CHAR;
import static io.github.witnesskit.boogie.CType.FLOAT;
import static io.github.witnesskit.boogie.CType.INT;
import static io.github.witnesskit.boogie.CType.LONG;
import static io.github.witnesskit.boogie.Encoding.BIT_VECTOR;
import static io.github.witnesskit.boogie.Encoding.INTEGER;

import io.github.witnesskit.testing.Programs;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the Boogie verifier on generated programs. */
class RealBoogieTest {
  @TempDir Path directory;

  static List<Encoding> encodings() {
    return List.of(INTEGER, BIT_VECTOR, new Encoding(true, false), new Encoding(false, true));
  }

  @ParameterizedTest
  @MethodSource("encodings")
  void typeChecksEveryKindOfArgument(Encoding encoding) throws Exception {
    ProgramBuilder program = new ProgramBuilder(encoding).declare(encoding.prelude());
    for (CType type : CType.values()) {
      Operand x = variable("x", type);
      ProcedureBuilder procedure =
          program
              .procedure("use" + type + "()")
              .decl("var x: @;", text(encoding.typeName(type)))
              .decl("var promoted: @;", text(encoding.typeName(type.promoted())))
              .code("promoted := @;", x);
      if (type.isInteger() && type != BOOL) {
        procedure.code(
            type.placeholder + " := " + type.placeholder + ";",
            x,
            constant(type.isSigned() ? -100 : 200, type));
      }
    }
    program
        .procedure("call_(p: ref)")
        .topDecl("const @: ref;", global("RNE"))
        .decl("var f: @;", text(encoding.typeName(FLOAT)))
        .code("@f := @f;", variable("f", FLOAT), constant(-0.25f))
        .code("assume @ != @;", variable("f", FLOAT), constant(-0.1))
        .code("assume @ != @;", global("RNE"), nullPointer())
        .code("call @(@);", function("call"), nullPointer());
    assertThat(boogie(program, "/noVerify")).endsWith("with 0 verified, 0 errors");
  }

  @ParameterizedTest
  @MethodSource("encodings")
  void verifiesACorrectProgramAndRefutesAWrongOne(Encoding encoding) throws Exception {
    assertThat(boogie(expecting(-5, encoding))).endsWith("with 1 verified, 0 errors");
    assertThat(boogie(expecting(251, encoding))).endsWith("with 0 verified, 1 error");
  }

  /** A negative bound would leave no value for n, and so prove the wrong claim too. */
  @Test
  void anUnsignedBoundIsPositive() throws Exception {
    ProgramBuilder program = new ProgramBuilder(INTEGER).declare(INTEGER.prelude());
    Argument bound = constant(4_000_000_000L, CType.UNSIGNED_INT);
    program
        .procedure("right()")
        .code("assert 5 < @ && @ < @;", bound, bound, constant(-1, CType.UNSIGNED_LONG));
    program.procedure("wrong(n: i32)").code("assume 0 <= n && n <= @; assert n != 5;", bound);
    assertThat(boogie(program)).endsWith("with 1 verified, 1 error");
  }

  @ParameterizedTest
  @MethodSource("encodings")
  void assignsABool(Encoding encoding) throws Exception {
    ProgramBuilder program = new ProgramBuilder(encoding).declare(encoding.prelude());
    Operand t = variable("t", BOOL);
    program
        .procedure("main()")
        .decl("var t: @;", text(encoding.typeName(BOOL)))
        .code("@ := @;", t, text(encoding.bitVectors() ? "1bv1" : "1"))
        .code("assert @ == @;", t, constant(1));
    assertThat(boogie(program)).endsWith("with 1 verified, 0 errors");
  }

  private static ProgramBuilder expecting(int promoted, Encoding encoding) {
    ProgramBuilder program = new ProgramBuilder(encoding).declare(encoding.prelude());
    program
        .procedure("main()")
        .code("@c := @c;", variable("c", CHAR), constant(-5))
        .code("g := @;", variable("c", CHAR))
        .code("assert g == @;", constant(promoted))
        .code("assert @ == @;", variable("g", INT).widenedTo(LONG), constant(-5L))
        .decl("var c: @;", text(encoding.typeName(CHAR)))
        .topDecl("var g: @;", text(encoding.typeName(INT)))
        .mod("g");
    return program;
  }

  /** The solver builds each number from its bits, and its {@code =} tells the zeros apart. */
  @Test
  void floatLiteralsHaveExactlyTheirBits() throws Exception {
    ProgramBuilder program =
        new ProgramBuilder(BIT_VECTOR)
            .declare(BIT_VECTOR.prelude())
            .declare(
                """
        function {:builtin "(_ to_fp 8 24)"} toFloat(bv32): bvfloat;
        function {:builtin "(_ to_fp 11 53)"} toDouble(bv64): bvdouble;
        function {:builtin "="} sameFloat(bvfloat, bvfloat): bool;
        function {:builtin "="} sameDouble(bvdouble, bvdouble): bool;
        """);
    List<Double> values =
        new ArrayList<>(
            List.of(
                0.0,
                0.1,
                Double.NaN,
                Double.POSITIVE_INFINITY,
                Double.MIN_VALUE,
                Double.MIN_NORMAL,
                Math.nextDown(Double.MIN_NORMAL),
                Double.MAX_VALUE));
    for (float edge :
        new float[] {
          Float.MIN_VALUE, Float.MIN_NORMAL, Math.nextDown(Float.MIN_NORMAL), Float.MAX_VALUE
        }) {
      values.add((double) edge);
    }
    Random random = new Random(11);
    for (int i = 0; i < 40; i++) {
      values.add(Double.longBitsToDouble(random.nextLong() >>> (i % 2 * random.nextInt(64))));
      values.add((double) Float.intBitsToFloat(random.nextInt() >>> (i % 2 * random.nextInt(32))));
    }
    for (double value : values) {
      assertBits(program.procedure("positive()"), value);
      assertBits(program.procedure("negative()"), -value);
    }
    program.procedure("wrong()").code("assert sameDouble(@, @);", constant(0.0), constant(-0.0));
    assertThat(boogie(program)).endsWith("with 2 verified, 1 error");
  }

  private static void assertBits(ProcedureBuilder procedure, double value) {
    float single = (float) value;
    procedure
        .code(
            "assert sameDouble(@, toDouble(@));",
            constant(value),
            constant(Double.doubleToLongBits(value)))
        .code(
            "assert sameFloat(@f, toFloat(@));",
            constant(single),
            constant(Float.floatToIntBits(single)));
  }

  /** Boogie's output. Its exit status is 0 whatever it finds. */
  private String boogie(ProgramBuilder program, String... options) throws Exception {
    Files.writeString(directory.resolve("program.bpl"), program.build());
    List<String> command =
        new ArrayList<>(List.of(Programs.require("boogie").toString(), "/nologo"));
    command.addAll(List.of(options));
    command.add("program.bpl");
    Process process =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).start();
    CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(process::destroyForcibly);
    List<String> output = new ArrayList<>();
    try (BufferedReader lines = process.inputReader()) {
      // Stop at the verdict: Debian's build often lingers for many seconds after it.
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        output.add(line);
        if (line.contains("verifier finished")) {
          break;
        }
      }
    } finally {
      process.destroyForcibly();
    }
    return String.join("\n", output);
  }
}
