pragma solidity 0.8.30;

contract Quiet {
    mapping(address => uint) public balanceOf;
    uint public totalSupply;
    mapping(address => mapping(address => uint)) public allowance;
    event Transfer(address indexed from, address indexed to, uint n);
    event Approval(address indexed from, address indexed to, uint n);

    function approve(address to, uint n) external returns (bool) { //~ low
        allowance[msg.sender][to] = n;
        return true;
    }

    function transferFrom(address from, address to, uint n) external { //~ medium
        allowance[from][msg.sender] -= n;
        move(from, to, n);
    }

    // The helper emits the event.
    function transfer(address to, uint n) external returns (bool) {
        move(msg.sender, to, n);
        return true;
    }

    function move(address from, address to, uint n) private {
        balanceOf[from] -= n;
        balanceOf[to] += n;
        emit Transfer(from, to, n);
    }
}

contract Deed {
    address owner = msg.sender;

    // It is no token, and only shares a name.
    function transfer(address next) external {
        require(msg.sender == owner);
        owner = next;
    }
}
