/* One row of the parameter table, as an OpenAPI parameter. */
#ifndef NOISETILE_HTTP_OPENAPI_PARAMETER_H
#define NOISETILE_HTTP_OPENAPI_PARAMETER_H

#include "base/json.h"
#include "request/spec.h"

/* With `oblong`, a size may be WxH too. */
void nt_put_parameter(nt_json parameter, const nt_option *option, bool oblong,
                      const nt_limits *limits);

/* Only the part that gives its type and bounds. */
void nt_put_parameter_schema(nt_json schema, const nt_option *option, bool oblong,
                             const nt_limits *limits);

#endif
