# Photographs noise.gdshader on a plane, from above, into picture.raw as RGB.
# The camera's range ends half way down the terrain, so that lower ground is left blue.
extends SceneTree

var frames = 0

func _initialize():
	var plane = MeshInstance.new()
	plane.mesh = PlaneMesh.new()
	plane.mesh.subdivide_width = 255
	plane.mesh.subdivide_depth = 255
	plane.extra_cull_margin = 1
	plane.material_override = ShaderMaterial.new()
	var file = File.new()
	file.open("res://noise.gdshader", File.READ)
	plane.material_override.shader = Shader.new()
	plane.material_override.shader.code = file.get_as_text()
	var sun = DirectionalLight.new()
	sun.rotation_degrees = Vector3(-45, -135, 0)
	var camera = Camera.new()
	camera.set_orthogonal(2, 0.1, 0.9)
	camera.translation.y = 1
	camera.rotation_degrees.x = -90
	for node in [plane, sun, camera]:
		root.add_child(node)
	VisualServer.set_default_clear_color(Color.blue)

func _idle(_seconds):
	frames += 1
	if frames < 3:
		return
	var picture = root.get_texture().get_data()
	picture.flip_y()
	picture.convert(Image.FORMAT_RGB8)
	var file = File.new()
	file.open("res://picture.raw", File.WRITE)
	file.store_buffer(picture.get_data())
	file.close()
	quit()
