/* The parameters of windows: what they resolve to, and what is refused. */
#include "support/contains.h"
#include "support/query.h"
#include "support/support.h"

#include <string.h>

static const char *const spellings[][2] = {
    {"size=64x64&projection=mercator", "z=0&x=0&y=0&size=64"},
    {"centre=5,7&extent=100", "size=256x256&center=5,7&extent=100,100"},
    {"center=0,0&extent=100&size=200X50", "size=200x50&center=0,0&extent=100,25"},
    {"center=0,0&extent=50,100&size=65&edge=shared",
     "size=33x65&edge=shared&center=0,0&extent=50,100"},
    {"center=0,0&extent=100,61&resolution=30", "size=3x2&center=0,0&extent=90,60"},
    {"center=0,0&resolution=2&size=33&edge=shared",
     "size=33x33&edge=shared&center=0,0&extent=64,64"},
    {"center=0,0&extent=8&width=64&size=4", "size=4x4&center=0,0&extent=8,8&width=64"},
    {"bbox=0,0,1,1&width=64&size=4", "size=4x4&bbox=0,0,1,1"},
    {"surface=sphere&center=540,90&extent=8&projection=local",
     "size=256x256&center=-180,90&extent=8,8&surface=sphere"},
    {"surface=sphere&projection=equirectangular",
     "size=256x128&projection=geographic&surface=sphere"},
    {"surface=sphere&projection=geographic&width=3600&resolution=10",
     "size=360x180&projection=geographic&surface=sphere"},
    {"surface=sphere&projection=geographic&width=3600&resolution=1&bbox=170,55,-170,65",
     "size=100x100&bbox=170,55,-170,65&projection=geographic&surface=sphere"},
    {"surface=sphere&face=NY", "size=256x256&projection=cube&face=ny&surface=sphere"},
};

START_TEST(a_window_has_one_query)
{
    for (int form = 0; form < 2; form++) {
        char query[NT_QUERY_SIZE];
        const nt_spec spec = spec_of_query(spellings[_i][form]);
        nt_spec_query(&spec, query);
        ck_assert_str_eq(query, spellings[_i][1]);
    }
}
END_TEST

static const char *const refusals[][3] = {
    {"size=64x32", "size", "a tile is square"},
    {"size=64x", "size", "or two as WxH"},
    {"size=1x2x3", "size", "or two as WxH"},
    {"bbox=0,0,1,1&size=8x9999", "size", "from 1 to 2049"},
    {"bbox=0,0,1,1&size=8x1&edge=shared", "size", "at least 2"},
    {"bbox=0,0,1", "bbox", "four numbers"},
    {"bbox=0,0,1,1,", "bbox", "four numbers"},
    {"bbox=0,1,1,0", "bbox", "rising latitudes"},
    {"bbox=180,0,-180,1", "bbox", "over 0°"},
    {"bbox=-180,-90,180,90&surface=sphere", "bbox", "projection=geographic"},
    {"bbox=-180,-90,180,90&surface=sphere&projection=local", "bbox", "circumference"},
    {"bbox=0,0,1e-20,1", "bbox", "a pixel would be"},
    {"bbox=0,0,1,1&center=0,0", "bbox", "in one way"},
    {"bbox=0,0,1,1&z=3", "z", "detail=Z"},
    {"bbox=0,0,1,1&resolution=1", "resolution", "111319 x 111325 pixels"},
    {"bbox=0,0,1,1&resolution=1000&size=9", "resolution", "give one of them"},
    {"bbox=0,0,1,1&format=mvt", "format", "not as a window"},
    {"center=0,0", "center", "needs extent"},
    {"extent=5", "extent", "needs center"},
    {"extent=0&center=0,0", "extent", "a number, or two"},
    {"resolution=5", "resolution", "needs a window"},
    {"center=0,91&extent=5&surface=sphere", "center", "from -90 to 90"},
    {"center=0,89&extent=5&surface=sphere&projection=mercator", "extent", "pass the edge"},
    {"center=0,90&extent=5&surface=sphere&projection=geographic", "extent", "pass the edge"},
    {"center=1e14,0&extent=1&width=0.001", "center", "of the origin"},
    {"projection=geographic", "projection", "surface=sphere"},
    {"projection=local&surface=sphere", "projection", "needs center or bbox"},
    {"projection=cube&surface=sphere", "face", "px, nx"},
    {"projection=geographic&face=px&surface=sphere", "face", "go together"},
    {"face=px&bbox=0,0,1,1&surface=sphere", "projection", "is whole"},
};

START_TEST(a_bad_window_is_refused_with_its_cause)
{
    nt_spec spec;
    nt_error error;
    ck_assert_msg(!parse_query(&spec, refusals[_i][0], &error), "%s", refusals[_i][0]);
    assert_contains(error.detail, refusals[_i][2]);
    ck_assert_str_eq(error.parameter, refusals[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_window_has_one_query, 0, NT_COUNT(spellings));
    tcase_add_loop_test(tests, a_bad_window_is_refused_with_its_cause, 0, NT_COUNT(refusals));
}
