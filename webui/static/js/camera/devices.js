// The browser's cameras, and what to do when one will not open.

// Cameras open at 640 x 480 unless asked for more. A browser gives the nearest size that it has.
export const FULL_SIZE = { width: { ideal: 4096 }, height: { ideal: 3072 }, resizeMode: "none" };
export const PREVIEW_SIZE = { width: { ideal: 640 } };

const CURES = {
  NotAllowedError: "The camera is blocked: allow it with the icon beside the address bar (and in the system's privacy settings), then try again.",
  NotFoundError: "No camera was found: plug one in, use a phone as the camera, or upload a photograph.",
  NotReadableError: "Another program is using the camera: close it, then try again.",
};
CURES.OverconstrainedError = CURES.NotFoundError;

export const cure = (error) => CURES[error.name] ?? `The camera would not start (${error.message}): try again, or try another browser.`;

/** With no id, the camera that faces away from the screen, if there is one. */
export function openCamera(deviceId, size) {
  const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: { ideal: "environment" } };
  if (!navigator.mediaDevices) return Promise.reject(new Error("this browser offers no camera to the page"));
  return navigator.mediaDevices.getUserMedia({ video: { ...which, ...size } });
}

export function closeCamera(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

export async function listCameras() {
  // A browser names its cameras only while it has leave to use one.
  const stream = await openCamera(null, PREVIEW_SIZE);
  const devices = await navigator.mediaDevices.enumerateDevices();
  closeCamera(stream);
  return devices.filter((device) => device.kind === "videoinput");
}

export function player(stream) {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, srcObject: stream });
  video.play().catch(() => {}); // Refused only if the stream is closed first.
  return video;
}

/** The video's present frame, no larger than `longest` pixels, drawn on the canvas. */
export function paint(canvas, video, longest) {
  const scale = Math.min(1, longest / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
}
