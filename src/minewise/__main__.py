from minewise.cli import main

main()
