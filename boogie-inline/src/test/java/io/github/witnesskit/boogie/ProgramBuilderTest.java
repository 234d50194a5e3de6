package io.github.witnesskit.boogie;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.boogie.Argument.constant;
import static io.github.witnesskit.boogie.Argument.variable;
import static io.github.witnesskit.boogie.CType.INT;
import static io.github.witnesskit.boogie.Encoding.BIT_VECTOR;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProgramBuilderTest {
  private final ProgramBuilder program = new ProgramBuilder(BIT_VECTOR);

  @Test
  void putsEachPieceInItsPlace() {
    program
        .procedure("first()")
        .code("x := @;", constant(1))
        .topDecl("var g: bv32;")
        .mod("g")
        .decl("var @: bv32;", variable("x", INT))
        .mod("h")
        .code("g := x;");
    program
        .procedure("second(a: bv32)")
        .add(Placement.CODE, InlineCode.of("assume a == @;"), constant(2));
    program.declare("var h: bv32;");
    assertThat(program.build())
        .isEqualTo(
            """
        var h: bv32;

        procedure first()
          modifies g, h;
        {
          var x: bv32;
          x := 1bv32;
          g := x;
        }
        var g: bv32;

        procedure second(a: bv32)
        {
          assume a == 2bv32;
        }
        """);
  }

  @Test
  void declaresOncePerScopeAndRepeatsStatements() {
    program.declare("type t;").declare("type t;");
    for (String signature : List.of("a()", "b()", "a()")) {
      program
          .procedure(signature)
          .decl("var x: t;")
          .decl(" var x: t;\r\n")
          .topDecl("type t;")
          .topDecl("var g: t;")
          .mod("g")
          .mod(" ")
          .code("g := x;");
    }
    assertThat(program.build())
        .isEqualTo(
            """
        type t;

        procedure a()
          modifies g;
        {
          var x: t;
          g := x;
          g := x;
        }
        var g: t;

        procedure b()
          modifies g;
        {
          var x: t;
          g := x;
        }
        """);
  }

  @Test
  void neitherBuildingNorAFailedCallChangesTheProgram() {
    ProcedureBuilder main = program.procedure("main()").topDecl("var g: int;");
    String before = program.build();
    assertThrows(InlineCodeException.class, () -> main.code("assume @;"));
    assertThat(program.build()).isEqualTo(before);
  }

  @Test
  void placementsKnowTheirFunctions() {
    assertThat(Stream.of(Placement.values()).map(Placement::functionName))
        .containsExactly("__SMACK_code", "__SMACK_decl", "__SMACK_top_decl", "__SMACK_mod");
  }
}
