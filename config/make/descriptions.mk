# What is written from the parameter table.

$(BUILD)/src/tile/describe_openapi.o: $(wildcard src/tile/openapi/*.json)
