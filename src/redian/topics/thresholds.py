def event_threshold(*a):
    raise NotImplementedError


def story_threshold(*a):
    raise NotImplementedError
