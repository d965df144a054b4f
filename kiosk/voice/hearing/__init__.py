"""Internal: turning sound from the microphone into inputs."""
