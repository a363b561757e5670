skulk_add_program(skirmish main.cpp)
target_link_libraries(skirmish PRIVATE skulk_console)

add_test(NAME skirmish/table COMMAND skirmish --headless --rounds 2)
set_tests_properties(skirmish/table PROPERTIES PASS_REGULAR_EXPRESSION "\n +2 +(blue|orange) ")

add_test(NAME skirmish/json COMMAND skirmish --json --rounds 1 --sides 3)
set_tests_properties(skirmish/json PROPERTIES PASS_REGULAR_EXPRESSION "\"name\": \"white\"")

add_test(NAME skirmish/missing_map COMMAND skirmish --headless --map no_such.map)
set_tests_properties(skirmish/missing_map PROPERTIES
    PASS_REGULAR_EXPRESSION "cannot read the map no_such.map")

add_test(NAME skirmish/picture
    COMMAND skirmish --headless --rounds 1 --layer threat --picture threat.svg)
