pragma solidity 0.8.30;

contract Config {
    address owner = msg.sender;
    uint fee;
    uint cap;
    address treasury;
    mapping(address => uint) public choice;
    event CapSet(uint cap);

    modifier onlyOwner() {
        require(msg.sender == owner);
        _;
    }

    function setFee(uint n) external onlyOwner { //~ low
        fee = n;
    }

    function setTreasury(address next) external { //~ low
        if (msg.sender != owner) revert();
        treasury = next;
    }

    // The change is announced.
    function setCap(uint n) external onlyOwner {
        cap = n;
        emit CapSet(n);
    }

    // A user's own choice is no setting.
    function choose(uint n) external {
        choice[msg.sender] = n;
    }

    function pay() external payable {
        require(msg.value >= fee && msg.value <= cap);
        payable(treasury).transfer(fee);
    }
}
