from paravent.workers.process import serve

if __name__ == "__main__":
    serve()
