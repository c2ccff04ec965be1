// Quads.

// Rounding error must not decide a corner that lies exactly between two lines of the grid.
const motes_SNAP_THRESHOLD = 0.496;

fn motes_quad_size(p: motes_Instance) -> vec2f {
    var size = motes_particle_size(p).xy;
    // A mirrored pose negates x. A stretched quad must keep its head in front, so it is mirrored in y instead.
    if motes_STRETCHED && motes_SCALED && p.scale.x < 0.0 {
        size = -size;
    }
    if motes_ATLAS {
        let cell = motes_atlas_cell(motes_cell_corner(floor(motes_rotation_and_frame(p).y)).x);
        size *= cell.zw * motes_style.options.cell_scale;
    }
    if motes_SNAPPED {
        let square = motes_style.options.snap * motes_pixel_size(p.position_and_size.xyz);
        size = sign(size) * max(floor(abs(size) / square + 0.5), vec2f(1.0)) * square;
    }
    return size;
}

// Unit vectors, before the particle's `Rotation`.
fn motes_quad_axes(p: motes_Instance) -> motes_Axes {
    var normal = motes_towards_eye(p.position_and_size.xyz);
    var right = motes_right();
    var up = motes_up();
    if motes_STRETCHED {
        let side = motes_across(normal, motes_axis_or(p, p.motion.xyz), motes_across(normal, right, up));
        right = cross(side, normal);
        up = side * sign(dot(cross(normal, motes_right()), up));
    } else if motes_AXIAL {
        up = motes_axis_or(p, motes_style.axis);
        right = motes_across(normal, -up, right) * sign(dot(cross(motes_up(), normal), right));
    } else if motes_FACING_EYE {
        let hand = motes_handedness();
        right = motes_across(normal, -motes_axis_or(p, motes_style.axis) * hand, right);
        up = cross(normal, right) * hand;
    } else if motes_PLANAR {
        normal = motes_style.axis;
        right = motes_normalize_or(cross(vec3f(0.0, 1.0, 0.0), normal) * view.handedness, vec3f(1.0, 0.0, 0.0));
        up = cross(normal, right) * view.handedness;
        if motes_ORIENTED {
            // A mirrored pose negates the particle's own x, which need not be the quad's. The corner has that sign too.
            let mirror = vec3f(select(1.0, -1.0, motes_SCALED && p.scale.x < 0.0), 1.0, 1.0);
            normal = motes_rotate(p.orientation, normal * mirror);
            right = motes_rotate(p.orientation, right * mirror) * mirror.x;
            up = motes_rotate(p.orientation, up * mirror);
        }
    }
    return motes_Axes(normal, up, right);
}

// The move in clip space, where w is 1, that puts `corner` on the grid of pixels.
fn motes_snapping(corner: vec3f) -> vec2f {
    let clip = view.clip_from_world * motes_to_world(corner);
    let per_clip = view.size * vec2f(0.5, -0.5) / motes_style.options.snap;
    let place = (clip.xy / clip.w + vec2f(1.0, -1.0)) * per_clip;
    return (ceil(place - motes_SNAP_THRESHOLD) - place) / per_clip;
}

// The depth of the farthest corner of a quad, whose left edge is moved back by `travel`.
fn motes_farthest_depth(top_left: vec3f, across: vec3f, down: vec3f, travel: vec3f) -> f32 {
    let left = motes_depth(motes_to_world(top_left - travel).xyz);
    let right = motes_depth(motes_to_world(top_left + across).xyz);
    let lower_right = motes_depth(motes_to_world(top_left + across + down).xyz);
    return max(left, right) + max(lower_right - right, 0.0);
}

@vertex
fn motes_vertex(@builtin(vertex_index) index: u32, p: motes_Instance) -> motes_Varyings {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let center = p.position_and_size.xyz;
    let size = motes_quad_size(p);
    let drawn = motes_widened(size, center);
    let axes = motes_quad_axes(p);
    let angle = select(motes_rotation_and_frame(p).x, 0.0, motes_STRETCHED || motes_ORIENTED || motes_ALONG_AXIS);
    let across = (axes.right * cos(angle) + axes.up * sin(angle)) * drawn.x;
    let down = (axes.right * sin(angle) - axes.up * cos(angle)) * drawn.y;
    let travel = select(vec3f(), p.motion.xyz * motes_style.stretch, motes_STRETCHED);

    // A quad that faces the camera stays upright if the projection turns y downwards.
    let upright = select(view.upright, 1.0, motes_STRETCHED || motes_AXIAL || motes_FACING_EYE || motes_PLANAR);
    let uv = vec2f(corner.x, 0.5 + (corner.y - 0.5) * upright);
    let pivot = vec2f(motes_pivot().x, 0.5 + (motes_pivot().y - 0.5) * upright);
    let offset = across * (corner.x - pivot.x) + down * (corner.y - pivot.y);

    var opacity = 1.0;
    if motes_WIDENED {
        let streak = length(cross(axes.normal, travel));
        opacity = motes_ratio(abs(size.x) + streak, abs(drawn.x) + streak) * motes_ratio(size.y, drawn.y);
    }
    let position = center - travel * (1.0 - corner.x) + offset;
    var out = motes_vertex_output(p, position, uv, motes_Axes(axes.normal, -down * upright, across), opacity);
    let top_left = center - across * pivot.x - down * pivot.y;
    if motes_SNAPPED {
        out.position += vec4f(motes_snapping(top_left) * out.position.w, 0.0, 0.0);
    }
    if motes_NEAR_FADE && motes_farthest_depth(top_left, across, down, travel) <= motes_style.options.near_fade.x {
        out.position = motes_CLIPPED;
    }
    return out;
}
