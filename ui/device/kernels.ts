// The reader's heavy loops, in AssemblyScript. vision/imaging.py says what each one gives.
//
// They run in Pyodide's memory, on NumPy's arrays. So they allocate nothing and hold no data: either would overwrite
// Python's own. A pixel is three bytes, but is moved as four, and a row as whole vectors: callers leave room for that.

function colourAt(at: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(at))));
}

/** Rounds half to even, as OpenCV does. */
function putColour(at: usize, colour: v128): void {
  const whole = f32x4.add(colour, f32x4.splat(8388608)); // 2 ** 23, which leaves the number in the lowest bits
  v128.store32_lane(at, i8x16.shuffle(whole, whole, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 0);
}

function weighted(one: v128, first: v128, other: v128, second: v128): v128 {
  return f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(one), first), f32x4.mul(f32x4.convert_i32x4_s(other), second));
}

/** The share of pixel `index` that lies between `start` and `end`. */
function overlap(index: i32, start: f64, end: f64): f32 {
  return <f32>max(0, min(end, <f64>index + 1) - max(start, <f64>index));
}

/** Each colour of the first two pixels added together, and then of the next two. */
function pairSums(at: usize): v128 {
  const pixels = v128.load(at);
  return i16x8.extadd_pairwise_i8x16_u(i8x16.shuffle(pixels, pixels, 0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 11, 0, 0, 0, 0));
}

/** Rounds half up, as OpenCV does when it halves. */
function halve(source: usize, stride: i32, target: usize, width: i32, height: i32): void {
  for (let y = 0; y < height; y++, source += 2 * stride, target += 3 * width) {
    for (let byte = 0; byte < 3 * width; byte += 6) {
      const sums = i16x8.add(pairSums(source + 2 * byte), pairSums(source + stride + 2 * byte));
      const means = i16x8.shr_u(i16x8.add(sums, i16x8.splat(2)), 2);
      v128.store64_lane(target + byte, i8x16.narrow_i16x8_u(means, means), 0);
    }
  }
}

/** Lists for each new column the first old one that it covers, and its share of that and of the next `taps` - 1. */
function listShares(list: usize, columns: i32, width: i32, taps: i32): void {
  const across = <f64>columns / width;
  for (let x = 0; x < width; x++) {
    const left = x * across, right = left + across, first = min(<i32>left, columns - taps);
    store<i32>(list, 12 * first);
    list += 4;
    for (let column = first; column < first + taps; column++, list += 4) store<f32>(list, overlap(column, left, right));
  }
}

/** Adds two rows to the sums, or with `kept` all zeros puts them there. */
function addRows(sums: usize, one: usize, other: usize, bytes: i32, first: v128, second: v128, kept: v128): void {
  for (let byte = 0; byte < bytes; byte += 8, sums += 32) {
    const above = v128.load8x8_u(one + byte), below = v128.load8x8_u(other + byte);
    const low = weighted(i32x4.extend_low_i16x8_u(above), first, i32x4.extend_low_i16x8_u(below), second);
    const high = weighted(i32x4.extend_high_i16x8_u(above), first, i32x4.extend_high_i16x8_u(below), second);
    v128.store(sums, f32x4.add(v128.and(v128.load(sums), kept), low));
    v128.store(sums, f32x4.add(v128.and(v128.load(sums, 16), kept), high), 16);
  }
}

/** Makes one new row of the sums, by such a list as `listShares` makes. */
function mixColumns(sums: usize, list: usize, taps: i32, target: usize, width: i32): void {
  for (let x = 0; x < width; x++, target += 3) {
    let column = sums + load<i32>(list), sum = f32x4.mul(v128.load(column), v128.load32_splat(list, 4));
    const end = list + 4 + 4 * taps;
    for (list += 8; list < end; list += 4) {
      column += 12;
      sum = f32x4.add(sum, f32x4.mul(v128.load(column), v128.load32_splat(list)));
    }
    putColour(target, sum);
  }
}

/** `sums` has room for a row of the source as floats, and then for `listShares`. */
export function shrink(
  source: usize, stride: i32, columns: i32, rows: i32, target: usize, width: i32, height: i32, sums: usize,
): void {
  if (columns === 2 * width && rows === 2 * height) {
    halve(source, stride, target, width, height);
    return;
  }
  const down = <f64>rows / height, scale = <f32>(<f64>width / columns / down);
  const list = sums + 12 * columns + 32, taps = min(columns, (columns + width - 1) / width + 1);
  listShares(list, columns, width, taps);
  for (let y = 0; y < height; y++) {
    const top = y * down, bottom = min(top + down, <f64>rows);
    for (let row = <i32>top; <f64>row < bottom; row += 2) {
      const line = source + row * stride, kept = i32x4.splat(row > <i32>top ? -1 : 0);
      const first = f32x4.splat(scale * overlap(row, top, bottom)), second = f32x4.splat(scale * overlap(row + 1, top, bottom));
      addRows(sums, line, row + 1 < rows ? line + stride : line, 3 * columns, first, second, kept);
    }
    mixColumns(sums, list, taps, target + 3 * width * y, width);
  }
}

/** As RGBA, which a canvas takes. */
export function withAlpha(source: usize, stride: i32, columns: i32, rows: i32, target: usize): void {
  for (let y = 0; y < rows; y++, source += stride, target += 4 * columns) {
    for (let x = 0; x < columns; x += 4) {
      const pixels = v128.load(source + 3 * x), opaque = i8x16.splat(-1);
      v128.store(target + 4 * x, i8x16.shuffle(pixels, opaque, 0, 1, 2, 16, 3, 4, 5, 16, 6, 7, 8, 16, 9, 10, 11, 16));
    }
  }
}

/** The other way, of so many pixels. Returns whether all are opaque. */
export function withoutAlpha(source: usize, count: i32, target: usize): bool {
  let common = i8x16.splat(-1);
  for (; count > 0; count -= 4, source += 16, target += 12) {
    const pixels = v128.load(source), beyond = i32x4.ge_s(i32x4(0, 1, 2, 3), i32x4.splat(count));
    v128.store(target, i8x16.shuffle(pixels, pixels, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0));
    common = v128.and(common, v128.or(pixels, beyond));
  }
  return i32x4.all_true(i32x4.eq(i32x4.shr_u(common, 24), i32x4.splat(255)));
}

/** One of the three coordinates that a 3 × 3 matrix gives for (x, y). */
function mapped(matrix: usize, coordinate: i32, x: f64, y: f64): f64 {
  const row = matrix + 24 * coordinate;
  return load<f64>(row) * x + load<f64>(row, 8) * y + load<f64>(row, 16);
}

function between(one: v128, other: v128, share: v128): v128 {
  return f32x4.add(one, f32x4.mul(f32x4.sub(other, one), share));
}

/** A warp that neither turns nor slants, as of a screenshot, can mix the rows first and then the columns. */
function stretch(
  source: usize, stride: i32, columns: i32, rows: i32, target: usize, width: i32, height: i32, matrix: usize, sums: usize,
): void {
  const list = sums + 12 * columns + 32, depth = load<f64>(matrix, 64);
  for (let x = 0; x < width; x++) {
    const place = max(0, min(mapped(matrix, 0, x, 0) / depth, <f64>(columns - 1))), share = <f32>(place - floor(place));
    store<i32>(list + 12 * x, 12 * <i32>place);
    store<f32>(list + 12 * x, 1 - share, 4);
    store<f32>(list + 12 * x, share, 8);
  }
  for (let y = 0; y < height; y++, target += 3 * width) {
    const place = max(0, min(mapped(matrix, 1, 0, y) / depth, <f64>(rows - 1))), share = <f32>(place - floor(place));
    const line = source + <i32>place * stride;
    addRows(sums, line, share > 0 ? line + stride : line, 3 * columns, f32x4.splat(1 - share), f32x4.splat(share), i32x4.splat(0));
    mixColumns(sums, list, 2, target, width);
  }
}

/** `sums` is as for `shrink`, and holds zeros. */
export function warp(
  source: usize, stride: i32, columns: i32, rows: i32, target: usize, width: i32, height: i32, matrix: usize, sums: usize,
): void {
  if (load<f64>(matrix, 8) === 0 && load<f64>(matrix, 24) === 0 && load<f64>(matrix, 48) === 0 && load<f64>(matrix, 56) === 0) {
    stretch(source, stride, columns, rows, target, width, height, matrix, sums);
    return;
  }
  const last = f32x4(<f32>(columns - 1), <f32>(rows - 1), 0, 0);
  const step = f32x4(<f32>load<f64>(matrix), <f32>load<f64>(matrix, 24), <f32>load<f64>(matrix, 48), 0);
  for (let y = 0; y < height; y++) {
    const first = f32x4(<f32>mapped(matrix, 0, 0, y), <f32>mapped(matrix, 1, 0, y), <f32>mapped(matrix, 2, 0, y), 0);
    let x = f32x4.splat(0);
    for (const end = target + 3 * width; target < end; target += 3) {
      const point = f32x4.add(first, f32x4.mul(step, x));
      const flat = f32x4.div(point, v128.shuffle<f32>(point, point, 2, 2, 2, 2));
      const place = f32x4.pmin(last, f32x4.pmax(f32x4.splat(0), flat)); // in this order, NaN gives 0
      const whole = f32x4.floor(place), share = f32x4.sub(place, whole);
      const indices = f32x4.add(whole, f32x4.splat(8388608));
      const column = i32x4.extract_lane(indices, 0) & 0x7fffff, row = i32x4.extract_lane(indices, 1) & 0x7fffff;
      const upper = source + row * stride + 3 * column, lower = row + 1 < rows ? upper + stride : upper;
      const sideways = v128.shuffle<f32>(share, share, 0, 0, 0, 0); // 0 in the last column
      const above = between(colourAt(upper), colourAt(upper + 3), sideways);
      const below = between(colourAt(lower), colourAt(lower + 3), sideways);
      putColour(target, between(above, below, v128.shuffle<f32>(share, share, 1, 1, 1, 1)));
      x = f32x4.add(x, f32x4.splat(1));
    }
  }
}

export function inside(target: usize, width: i32, height: i32, matrix: usize): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++, target++) {
      const depth = mapped(matrix, 2, x, y);
      const column = mapped(matrix, 0, x, y) / depth, row = mapped(matrix, 1, x, y) / depth;
      store<u8>(target, column >= -0.5 && column < 1.5 && row >= -0.5 && row < 1.5 ? 255 : 0);
    }
  }
}

/** The largest step of any colour, through the table, for each of the two pixels that a vector begins with. */
function steps(one: v128, other: v128, table: usize): i32 {
  const step = v128.or(i8x16.sub_sat_u(one, other), i8x16.sub_sat_u(other, one));
  const most = i8x16.max_u(step, i8x16.max_u(i64x2.shr_u(step, 8), i64x2.shr_u(step, 16)));
  return <i32>load<u8>(table + i8x16.extract_lane_u(most, 0)) + <i32>load<u8>(table + i8x16.extract_lane_u(most, 3));
}

/** With OpenCV's weights. */
function grey(at: usize): i32 {
  return (<i32>load<u8>(at) * 9798 + <i32>load<u8>(at, 1) * 19235 + <i32>load<u8>(at, 2) * 3735 + 16384) >> 15;
}

/** The two pixels to the right of those at `at`. The last of a row stands in for its own neighbour. */
function nextPair(at: usize, last: bool): v128 {
  const pair = v128.load64_zero(at + 3);
  return last ? i8x16.shuffle(pair, pair, 0, 1, 2, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0) : pair;
}

export function edgePlanes(source: usize, stride: i32, columns: i32, rows: i32, target: usize, table: usize): void {
  const plane = (columns >> 1) * (rows >> 1);
  for (let y = 0; y + 1 < rows; y += 2) {
    const onward = y + 2 < rows ? stride : 0;
    for (let x = 0; x + 1 < columns; x += 2, target++) {
      const upper = source + y * stride + 3 * x, lower = upper + stride, last = x + 2 === columns;
      const above = v128.load64_zero(upper), below = v128.load64_zero(lower);
      const across = steps(above, nextPair(upper, last), table) + steps(below, nextPair(lower, last), table);
      const down = steps(above, below, table) + steps(below, v128.load64_zero(lower + onward), table);
      store<u8>(target, (across + 2) >> 2);
      store<u8>(target + plane, (down + 2) >> 2);
      store<u8>(target + 2 * plane, (grey(upper) + grey(upper + 3) + grey(lower) + grey(lower + 3) + 2) >> 2);
    }
  }
}

const ENTRY = 20; // bytes of a listed input: its values at four places, and where its weights lie

/** Eight channels at four places: as many sums as there are registers for. */
function convolveBlock(list: usize, end: usize, weights: usize, bias: usize, least: f32, output: usize, stride: i32): void {
  let a0 = v128.load(bias), a1 = v128.load(bias, 16);
  let b0 = a0, b1 = a1, c0 = a0, c1 = a1, d0 = a0, d1 = a1;
  for (; list < end; list += ENTRY) {
    const own = weights + load<i32>(list, 16), low = v128.load(own), high = v128.load(own, 16);
    let value = v128.load32_splat(list);
    a0 = f32x4.add(a0, f32x4.mul(value, low));
    a1 = f32x4.add(a1, f32x4.mul(value, high));
    value = v128.load32_splat(list, 4);
    b0 = f32x4.add(b0, f32x4.mul(value, low));
    b1 = f32x4.add(b1, f32x4.mul(value, high));
    value = v128.load32_splat(list, 8);
    c0 = f32x4.add(c0, f32x4.mul(value, low));
    c1 = f32x4.add(c1, f32x4.mul(value, high));
    value = v128.load32_splat(list, 12);
    d0 = f32x4.add(d0, f32x4.mul(value, low));
    d1 = f32x4.add(d1, f32x4.mul(value, high));
  }
  putChannels(output, a0, a1, least);
  putChannels(output + stride, b0, b1, least);
  putChannels(output + 2 * stride, c0, c1, least);
  putChannels(output + 3 * stride, d0, d1, least);
}

function putChannels(at: usize, low: v128, high: v128, least: f32): void {
  v128.store(at, f32x4.pmax(low, f32x4.splat(least)));
  v128.store(at, f32x4.pmax(high, f32x4.splat(least)), 16);
}

/** Lists the values of four places, unless all are 0, as a third are. Returns the list's new end. */
function listed(list: usize, values: v128, weight: i32): usize {
  v128.store(list, values);
  store<i32>(list, weight, 16);
  return list + ENTRY * <i32>v128.any_true(values);
}

/** Lists every plane at four addresses. Those that are not `shown` lie in the padding. */
function listPlanes(list: usize, addresses: v128, shown: v128, planes: i32, nextPlane: i32, weight: i32): usize {
  const a = i32x4.extract_lane(addresses, 0), b = i32x4.extract_lane(addresses, 1);
  const c = i32x4.extract_lane(addresses, 2), d = i32x4.extract_lane(addresses, 3);
  let at = 0;
  for (; nextPlane === 4 && planes >= 4; planes -= 4, at += 16, weight += 128) { // side by side, so four are read at once
    const one = v128.load(a + at), two = v128.load(b + at), three = v128.load(c + at), four = v128.load(d + at);
    const early = v128.shuffle<f32>(one, two, 0, 4, 1, 5), earlyToo = v128.shuffle<f32>(three, four, 0, 4, 1, 5);
    const late = v128.shuffle<f32>(one, two, 2, 6, 3, 7), lateToo = v128.shuffle<f32>(three, four, 2, 6, 3, 7);
    list = listed(list, v128.and(shown, v128.shuffle<f64>(early, earlyToo, 0, 2)), weight);
    list = listed(list, v128.and(shown, v128.shuffle<f64>(early, earlyToo, 1, 3)), weight + 32);
    list = listed(list, v128.and(shown, v128.shuffle<f64>(late, lateToo, 0, 2)), weight + 64);
    list = listed(list, v128.and(shown, v128.shuffle<f64>(late, lateToo, 1, 3)), weight + 96);
  }
  for (; planes > 0; planes--, at += nextPlane, weight += 32) {
    const values = f32x4(load<f32>(a + at), load<f32>(b + at), load<f32>(c + at), load<f32>(d + at));
    list = listed(list, v128.and(shown, values), weight);
  }
  return list;
}

/** Without the first of four numbers, and with one more at the end. */
function pushed(four: v128, last: i32): v128 {
  return v128.shuffle<i32>(four, i32x4.splat(last), 1, 2, 3, 4);
}

/**
 * output[place, channel] = bias[channel] + the sum over the inputs around that place of each × its weight.
 * `nextView`, `nextPlane`, `down` and `across` are the input's strides in bytes. The weights lie by eight channels,
 * then by row, column and plane, then by channel. The `list` has room for an ENTRY for each weight of a channel.
 */
export function convolve(
  input: usize, views: i32, planes: i32, height: i32, width: i32, nextView: i32, nextPlane: i32, down: i32, across: i32,
  rows: i32, columns: i32, size: i32, stride: i32, dilation: i32, pad: i32,
  weights: usize, bias: usize, channels: i32, rectified: bool, list: usize, output: usize,
): void {
  const least: f32 = rectified ? 0 : -Infinity, places = views * rows * columns, taps = size * size * planes;
  let starts = i32x4.splat(0), tops = starts, lefts = starts;
  let view = <i32>input, line = 0, step = 0;
  for (let first = 0; first < places; first += 4, output += 16 * channels) {
    for (let next = first + 1; next <= first + 4; next++) {
      starts = pushed(starts, view);
      tops = pushed(tops, line * stride - pad);
      lefts = pushed(lefts, step * stride - pad);
      if (next >= places || ++step < columns) continue; // the last place fills up the last four
      step = 0;
      if (++line < rows) continue;
      line = 0;
      view += nextView;
    }
    let end = list;
    for (let row = 0; row < size; row++) {
      const y = i32x4.add(tops, i32x4.splat(row * dilation));
      for (let column = 0; column < size; column++) {
        const x = i32x4.add(lefts, i32x4.splat(column * dilation));
        const shown = v128.and(i32x4.lt_u(y, i32x4.splat(height)), i32x4.lt_u(x, i32x4.splat(width)));
        const offsets = i32x4.add(i32x4.mul(y, i32x4.splat(down)), i32x4.mul(x, i32x4.splat(across)));
        end = listPlanes(end, i32x4.add(starts, v128.and(offsets, shown)), shown, planes, nextPlane, 32 * planes * (row * size + column));
      }
    }
    for (let channel = 0; channel < channels; channel += 8) {
      convolveBlock(list, end, weights + 4 * channel * taps, bias + 4 * channel, least, output + 4 * channel, 4 * channels);
    }
  }
}
