// An override drops the base function's access check; the fix goes through the guarded base version.
pragma solidity 0.8.39;

contract Feed {
    address public immutable reporter = msg.sender;
    uint256 public price;

    modifier onlyReporter() {
        require(msg.sender == reporter, "not reporter");
        _;
    }

    function post(uint256 value) public virtual onlyReporter {
        price = value;
    }
}

contract GrainFeed is Feed {
    uint256 public round;
    event Posted(uint256 indexed round, uint256 value);

    function post(uint256 value) public override {
        require(value > 0, "zero price");
        price = value; //-
        super.post(value); //+
        emit Posted(++round, value);
    }
}
