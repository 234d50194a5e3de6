package io.github.witnesskit.boogie;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.boogie.Argument.constant;
import static io.github.witnesskit.boogie.Argument.function;
import static io.github.witnesskit.boogie.Argument.variable;
import static io.github.witnesskit.boogie.CType.BOOL;
import static io.github.witnesskit.boogie.CType.DOUBLE;
import static io.github.witnesskit.boogie.CType.FLOAT;
import static io.github.witnesskit.boogie.CType.INT;
import static io.github.witnesskit.boogie.Encoding.INTEGER;
import static io.github.witnesskit.boogie.Expansion.expanding;

import org.junit.jupiter.api.Test;

/** The uses that SMACK's manual shows. */
class DocumentedExamplesTest {
  @Test
  void assertAndAssume() {
    expanding("assert @ != 0;", variable("v", BOOL))
        .gives("assert $zext.i1.i32(v) != 0;", "assert $zext.bv1.bv32(v) != 0;");
    expanding("assume @ != 0;", variable("v", BOOL).withTemporary("$i1")).gives("assume $i1 != 0;");
    expanding("assume @ != 0;", variable("v", INT)).gives("assume v != 0;");
  }

  @Test
  void floorfThroughDouble() {
    expanding(
            "@ := ftd($rmode, $round.bvfloat(RTN, dtf($rmode, @)));",
            variable("ret", DOUBLE),
            variable("x", FLOAT))
        .gives(
            "ret := ftd($rmode, $round.bvfloat(RTN, dtf($rmode, $fpext.float.float(x))));",
            "ret := ftd($rmode, $round.bvfloat(RTN, dtf($rmode, $fpext.bvfloat.bvdouble($rmode, x))));");
  }

  @Test
  void floorfWithFormatCharacters() {
    expanding("@f := $round.bvfloat(RTN, @f);", variable("ret", FLOAT), variable("x", FLOAT))
        .gives("ret := $round.bvfloat(RTN, x);");
  }

  @Test
  void axiom() {
    ProgramBuilder program = new ProgramBuilder(INTEGER);
    program
        .procedure("main()")
        .topDecl("function f(int,int) returns (int);")
        .topDecl("axiom f(0,0) == 10;");
    assertThat(program.build())
        .isEqualTo(
            """
        procedure main()
        {
        }
        function f(int,int) returns (int);
        axiom f(0,0) == 10;
        """);
  }

  @Test
  void asyncCalls() {
    ProgramBuilder program = new ProgramBuilder(INTEGER);
    program
        .procedure("main()")
        .decl("var x: int;")
        .code("call {:async} @(@);", function("Push"), constant(1))
        .code("call {:async} @(@);", function("Push"), constant(2))
        .code("call {:async} x := @();", function("Pop"))
        .code("call {:async} x := @();", function("Pop"));
    assertThat(program.build())
        .isEqualTo(
            """
        procedure main()
        {
          var x: int;
          call {:async} Push(1);
          call {:async} Push(2);
          call {:async} x := Pop();
          call {:async} x := Pop();
        }
        """);
  }
}
